-- The changes of SQLite's format 3.

-- Every guest who has a token is kept.
UPDATE players SET brief = FALSE WHERE brief AND id IN (SELECT player FROM tokens);

-- An account is ranked from its first tournament, even if it beat nobody.
DROP INDEX players_by_beaten;
CREATE INDEX players_by_beaten ON players (ranked_beaten DESC, id) WHERE ranked_tournaments > 0;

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
