-- Version 3.

-- Every guest who has a token is kept.
UPDATE players SET brief = FALSE WHERE brief AND id IN (SELECT player FROM tokens);

-- Each holds exactly those who are ranked, so that a rank is counted without reading their rows. An account is ranked
-- from its first tournament, even if it beat nobody.
DROP INDEX players_by_net;
DROP INDEX players_by_mean;
DROP INDEX players_by_beaten;
CREATE INDEX players_by_net ON players (ranked_net DESC)
    WHERE ranked_net IS NOT NULL AND NOT banned AND NOT deleted;
CREATE INDEX players_by_mean ON players (recent_games = 20 DESC, recent_mean DESC)
    WHERE recent_mean IS NOT NULL AND NOT banned AND NOT deleted;
CREATE INDEX players_by_beaten ON players (ranked_beaten DESC)
    WHERE ranked_tournaments > 0 AND NOT banned AND NOT deleted;

-- Where a server last ran on this database. A copy is somewhere else, and must not show the original's seeds.
ALTER TABLE club ADD COLUMN origin TEXT;

-- How many connections have claimed the player, and the server that has the latest while it lasts.
ALTER TABLE players ADD COLUMN claim INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN server INTEGER;

-- Whether their last round was played with lent chips.
ALTER TABLE players ADD COLUMN latest_is_lent INTEGER NOT NULL DEFAULT 0;
UPDATE players SET latest_is_lent = TRUE WHERE rounds = 0 AND lent_rounds > 0;

-- JSON: the rematch of their last tournament.
ALTER TABLE players ADD COLUMN rematch TEXT;

-- What each table has of each player's. A watcher may have no row in `players`.
CREATE TABLE holdings (
    player INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    stake INTEGER NOT NULL,
    PRIMARY KEY (player, table_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX holdings_by_table ON holdings (table_id);

-- Set for each of a tournament's tables, which has a row of its own.
ALTER TABLE tables ADD COLUMN tournament INTEGER;
CREATE INDEX tables_by_tournament ON tables (tournament) WHERE tournament IS NOT NULL;

-- How far each table has got since its checkpoint.
CREATE TABLE progress (
    id INTEGER PRIMARY KEY,
    record TEXT NOT NULL
) STRICT;

-- Plays that were not the chart's, until a table's standings have their cost.
CREATE TABLE doubts (
    table_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) STRICT;

-- What tables had to tell players who may not have heard.
CREATE TABLE missed (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (player, number)
) STRICT;

-- SSH: the host's private key, and the fingerprint of the player's key that a token was given to.
ALTER TABLE club ADD COLUMN host_key BLOB;
ALTER TABLE tokens ADD COLUMN ssh_key BLOB;
ALTER TABLE tokens ADD COLUMN used INTEGER;
CREATE INDEX tokens_by_key ON tokens (ssh_key) WHERE ssh_key IS NOT NULL;

-- The one row about the whole database. "Club" now means a group of players.
ALTER TABLE club RENAME TO site;

-- Times here are microseconds since 1970. `born` is when they first connected, and `address` where they last did.
ALTER TABLE players ADD COLUMN born INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN address TEXT;
ALTER TABLE players ADD COLUMN admin INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN silenced_until INTEGER NOT NULL DEFAULT 0;
-- While `banned`. Those who are born after `banned_at` are kept from the address until `barred_until`.
ALTER TABLE players ADD COLUMN banned_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN banned_until INTEGER;
ALTER TABLE players ADD COLUMN barred_until INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN ban_reason TEXT;
CREATE INDEX players_banned ON players (address) WHERE banned;
CREATE INDEX players_admins ON players (id) WHERE admin;
-- Their connection stays, and only has to read them again.
ALTER TABLE evictions ADD COLUMN stays INTEGER NOT NULL DEFAULT FALSE;

-- Players' reports, and acts of moderation.
CREATE TABLE reports (
    number INTEGER PRIMARY KEY,
    by_player INTEGER NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX reports_by_players ON reports (number) WHERE by_player;

-- The table id of the last tournament that they saw end, and when that was, in seconds.
ALTER TABLE players ADD COLUMN podium INTEGER;
ALTER TABLE players ADD COLUMN podium_time INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_by_podium ON players (podium) WHERE podium IS NOT NULL;

-- Who may be told that they are there: anyone, or this club's members.
ALTER TABLE holdings ADD COLUMN is_public INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE holdings ADD COLUMN club INTEGER;

CREATE TABLE clubs (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    invitation TEXT NOT NULL UNIQUE,
    season INTEGER NOT NULL DEFAULT 1,
    -- How many of each it has had.
    lines INTEGER NOT NULL DEFAULT 0,
    results INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE members (
    club INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- Later members have higher ones.
    number INTEGER NOT NULL,
    role TEXT NOT NULL,
    PRIMARY KEY (club, player)
) STRICT;
CREATE INDEX members_by_player ON members (player);

-- Each club's latest chat.
CREATE TABLE lines (
    club INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player INTEGER NOT NULL,
    time INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (club, number)
) STRICT;
CREATE INDEX lines_by_player ON lines (player);

-- Each club's past tournaments.
CREATE TABLE results (
    club INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    season INTEGER NOT NULL,
    name TEXT NOT NULL,
    time INTEGER NOT NULL,
    PRIMARY KEY (club, number)
) STRICT;
CREATE INDEX results_by_season ON results (club, season);

-- A bot has no player, and a deleted account no name.
CREATE TABLE places (
    club INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    result INTEGER NOT NULL,
    number INTEGER NOT NULL,
    player INTEGER,
    name TEXT,
    place INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    PRIMARY KEY (club, result, number)
) STRICT;
CREATE INDEX places_by_player ON places (player);

-- The server that last started on this database.
ALTER TABLE site ADD COLUMN server INTEGER;
