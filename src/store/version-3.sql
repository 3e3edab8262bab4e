-- Version 3.

-- Every guest who has a token is kept.
UPDATE players SET brief = FALSE WHERE brief AND id IN (SELECT player FROM tokens);

-- An account is ranked from its first tournament, even if it beat nobody.
DROP INDEX players_by_beaten;
CREATE INDEX players_by_beaten ON players (ranked_beaten DESC) WHERE ranked_tournaments > 0;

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
