-- The changes of SQLite's format 3, which says what each holds.

-- Every guest who has a token is kept.
UPDATE players SET brief = FALSE WHERE brief AND id IN (SELECT player FROM tokens);

-- Each holds exactly those who are ranked, so that a rank is counted without reading their rows. An account is ranked
-- from its first tournament, even if it beat nobody.
DROP INDEX players_by_net;
DROP INDEX players_by_mean;
DROP INDEX players_by_beaten;
CREATE INDEX players_by_net ON players (ranked_net DESC, id)
    WHERE ranked_net IS NOT NULL AND NOT banned AND NOT deleted;
CREATE INDEX players_by_mean ON players ((recent_games = 20) DESC, recent_mean DESC, id)
    WHERE recent_mean IS NOT NULL AND NOT banned AND NOT deleted;
CREATE INDEX players_by_beaten ON players (ranked_beaten DESC, id)
    WHERE ranked_tournaments > 0 AND NOT banned AND NOT deleted;

-- Where a server last ran on this database. A copy is somewhere else, and must not show the original's seeds.
ALTER TABLE club ADD COLUMN origin TEXT;

-- How many connections have claimed the player, and the server that has the latest while it lasts.
ALTER TABLE players ADD COLUMN claim BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN server BIGINT;

-- Whether their last round was played with lent chips.
ALTER TABLE players ADD COLUMN latest_is_lent BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE players SET latest_is_lent = TRUE WHERE rounds = 0 AND lent_rounds > 0;

-- JSON: the rematch of their last tournament.
ALTER TABLE players ADD COLUMN rematch TEXT;

-- What each table has of each player's. A watcher may have no row in `players`.
CREATE TABLE holdings (
    player BIGINT NOT NULL,
    table_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    stake BIGINT NOT NULL,
    PRIMARY KEY (player, table_id)
);

CREATE INDEX holdings_by_table ON holdings (table_id);

-- Set for each of a tournament's tables, which has a row of its own.
ALTER TABLE tables ADD COLUMN tournament BIGINT;
CREATE INDEX tables_by_tournament ON tables (tournament) WHERE tournament IS NOT NULL;

-- How far each table has got since its checkpoint.
CREATE TABLE progress (
    id BIGINT PRIMARY KEY,
    record TEXT NOT NULL
) WITH (fillfactor = 50);

-- Plays that were not the chart's, until a table's standings have their cost.
CREATE TABLE doubts (
    table_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
);

-- It seals what servers send each other.
ALTER TABLE club ADD COLUMN bus_key BYTEA;

DROP TABLE holds, names;

-- SSH: the host's private key, and the fingerprint of the player's key that a token was given to.
ALTER TABLE club ADD COLUMN host_key BYTEA;
ALTER TABLE tokens ADD COLUMN ssh_key BYTEA;
ALTER TABLE tokens ADD COLUMN used BIGINT;
CREATE INDEX tokens_by_key ON tokens (ssh_key) WHERE ssh_key IS NOT NULL;

ALTER TABLE club RENAME TO site;

ALTER TABLE players ADD COLUMN born BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN address TEXT;
ALTER TABLE players ADD COLUMN admin BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN silenced_until BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN banned_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN banned_until BIGINT;
ALTER TABLE players ADD COLUMN barred_until BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN ban_reason TEXT;
CREATE INDEX players_banned ON players (address) WHERE banned;
CREATE INDEX players_admins ON players (id) WHERE admin;
ALTER TABLE evictions ADD COLUMN stays BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE reports (
    number BIGINT PRIMARY KEY,
    by_player BOOLEAN NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX reports_by_players ON reports (number) WHERE by_player;

ALTER TABLE players ADD COLUMN podium BIGINT;
ALTER TABLE players ADD COLUMN podium_time BIGINT NOT NULL DEFAULT 0;
CREATE INDEX players_by_podium ON players (podium) WHERE podium IS NOT NULL;

ALTER TABLE holdings ADD COLUMN is_public BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE holdings ADD COLUMN club BIGINT;

CREATE TABLE clubs (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    invitation TEXT NOT NULL UNIQUE,
    season BIGINT NOT NULL DEFAULT 1,
    lines BIGINT NOT NULL DEFAULT 0,
    results BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE members (
    club BIGINT NOT NULL REFERENCES clubs ON DELETE CASCADE,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    number BIGINT NOT NULL,
    role TEXT NOT NULL,
    PRIMARY KEY (club, player)
);
CREATE INDEX members_by_player ON members (player);

CREATE TABLE lines (
    club BIGINT NOT NULL REFERENCES clubs ON DELETE CASCADE,
    number BIGINT NOT NULL,
    player BIGINT NOT NULL,
    time BIGINT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (club, number)
);
CREATE INDEX lines_by_player ON lines (player);

CREATE TABLE results (
    club BIGINT NOT NULL REFERENCES clubs ON DELETE CASCADE,
    number BIGINT NOT NULL,
    season BIGINT NOT NULL,
    name TEXT NOT NULL,
    time BIGINT NOT NULL,
    PRIMARY KEY (club, number)
);
CREATE INDEX results_by_season ON results (club, season);

CREATE TABLE places (
    club BIGINT NOT NULL REFERENCES clubs ON DELETE CASCADE,
    result BIGINT NOT NULL,
    number BIGINT NOT NULL,
    player BIGINT,
    name TEXT,
    place BIGINT NOT NULL,
    chips BIGINT NOT NULL,
    PRIMARY KEY (club, result, number)
);
CREATE INDEX places_by_player ON places (player);
