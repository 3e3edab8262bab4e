-- Version 2: guests are players too, and tables are stored.

-- Renaming carries the other tables' references along. The columns then need a new table, since a guest has no password.
ALTER TABLE accounts RENAME TO players;
ALTER TABLE tokens RENAME COLUMN account TO player;
ALTER TABLE rounds RENAME COLUMN account TO player;
ALTER TABLE games RENAME COLUMN account TO player;
ALTER TABLE evictions RENAME COLUMN account TO player;

CREATE TABLE club (
    -- Ids are never used again, so that nothing meant for a deleted player reaches a new one.
    next_player INTEGER NOT NULL,
    -- Set by a clean stop, and also written beside the database. If the two agree, the tables' shoes are as stored.
    stop_mark INTEGER
) STRICT;

INSERT INTO club (next_player) VALUES (1 + max(
    ifnull((SELECT max(seq) FROM sqlite_sequence), 0),
    ifnull((SELECT max(id) FROM players), 0)
));

CREATE TABLE new_players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    -- These two are null for a guest.
    name_key TEXT UNIQUE,
    password_hash TEXT,
    created INTEGER NOT NULL DEFAULT (unixepoch()),
    banned INTEGER NOT NULL DEFAULT 0,
    seen INTEGER NOT NULL DEFAULT 0,
    -- A guest who is forgotten soon after they go.
    brief INTEGER NOT NULL DEFAULT 0,
    -- JSON: games of Twenty-One, a drill, their coach's level, and what they have not been told.
    unfinished TEXT,
    -- The row goes once its history has been deleted, a little at a time.
    deleted INTEGER NOT NULL DEFAULT 0,

    opening INTEGER NOT NULL,
    balance INTEGER NOT NULL CHECK (balance >= 0 AND balance = opening + rebought + net),
    rebuys INTEGER NOT NULL DEFAULT 0,
    rebought INTEGER NOT NULL DEFAULT 0,

    rounds INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    pushes INTEGER NOT NULL DEFAULT 0,
    naturals INTEGER NOT NULL DEFAULT 0,
    net INTEGER NOT NULL DEFAULT 0,
    best_win INTEGER NOT NULL DEFAULT 0,
    ranked_rounds INTEGER NOT NULL DEFAULT 0,
    -- Null until an account's first round at a table that counts toward the leaderboard.
    ranked_net INTEGER,

    games INTEGER NOT NULL DEFAULT 0,
    best_score INTEGER,
    total_score INTEGER NOT NULL DEFAULT 0,
    -- An account's latest games, 20 at most, and their mean.
    recent_games INTEGER NOT NULL DEFAULT 0,
    recent_mean REAL,

    tournaments INTEGER NOT NULL DEFAULT 0,
    tournaments_won INTEGER NOT NULL DEFAULT 0,
    -- The accounts that have finished behind them.
    beaten INTEGER NOT NULL DEFAULT 0,
    -- The same, since they registered.
    ranked_tournaments INTEGER NOT NULL DEFAULT 0,
    ranked_beaten INTEGER NOT NULL DEFAULT 0,

    -- Rounds with lent chips, and answers in drills.
    lent_rounds INTEGER NOT NULL DEFAULT 0,
    answers INTEGER NOT NULL DEFAULT 0
) STRICT;

INSERT INTO new_players (
    id, name, name_key, password_hash, created, banned, opening, balance, rebuys, rebought,
    rounds, wins, losses, pushes, naturals, net, best_win, ranked_rounds, ranked_net,
    games, best_score, total_score, recent_games, recent_mean
) SELECT
    id, name, name_key, password_hash, created, banned, opening, balance, rebuys, rebought,
    rounds, wins, losses, pushes, naturals, net, best_win, ranked_rounds, ranked_net,
    games, best_score, total_score, min(games, 20), recent_mean
FROM players;

DROP TABLE players;
ALTER TABLE new_players RENAME TO players;

CREATE INDEX players_by_net ON players (ranked_net DESC) WHERE ranked_net IS NOT NULL;
CREATE INDEX players_by_mean ON players (recent_games = 20 DESC, recent_mean DESC) WHERE recent_mean IS NOT NULL;
CREATE INDEX players_by_beaten ON players (ranked_beaten DESC) WHERE ranked_beaten > 0;
CREATE INDEX guests_by_visit ON players (brief, seen) WHERE password_hash IS NULL AND NOT deleted;
CREATE INDEX players_deleted ON players (id) WHERE deleted;

-- What accounts' names look like. Names from before this table may share one.
CREATE TABLE likenesses (
    likeness TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (likeness, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX likenesses_by_player ON likenesses (player);

-- Each player's latest rounds of practice and of tournaments, for reviews.
CREATE TABLE lent_rounds (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    UNIQUE (player, number)
) STRICT;

-- What the trainer remembers of each player.
CREATE TABLE studies (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    record TEXT NOT NULL
) STRICT;

-- Each player's latest tournaments.
CREATE TABLE finishes (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (player, number)
) STRICT, WITHOUT ROWID;

-- Tables and tournaments.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    -- JSON. It holds the seeds of shoes in use.
    record TEXT NOT NULL
) STRICT;

ALTER TABLE shoes ADD COLUMN expires INTEGER NOT NULL DEFAULT 0;
UPDATE shoes SET expires = unixepoch() + 30 * 86400;
CREATE INDEX shoes_by_expiry ON shoes (expires);
