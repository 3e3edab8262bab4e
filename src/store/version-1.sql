-- Version 1. Chips are in tenths, and times in seconds since 1970.

CREATE TABLE accounts (
    -- Never used again, so that nothing meant for a deleted account reaches a new one.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    created INTEGER NOT NULL DEFAULT (unixepoch()),
    banned INTEGER NOT NULL DEFAULT 0,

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
    -- Null until the first round at a table that counts toward the leaderboard.
    ranked_net INTEGER,

    games INTEGER NOT NULL DEFAULT 0,
    best_score INTEGER,
    total_score INTEGER NOT NULL DEFAULT 0,
    recent_mean REAL
) STRICT;

CREATE INDEX accounts_by_net ON accounts (ranked_net DESC) WHERE ranked_net IS NOT NULL;
CREATE INDEX accounts_by_mean ON accounts (recent_mean DESC) WHERE recent_mean IS NOT NULL;

CREATE TABLE tokens (
    id INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE
) STRICT;

CREATE INDEX tokens_by_account ON tokens (account);

CREATE TABLE rounds (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    net INTEGER NOT NULL,
    -- JSON, as `history` sends it.
    record TEXT NOT NULL,
    UNIQUE (account, number)
) STRICT;

-- Games of Twenty-One.
CREATE TABLE games (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (account, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE shoes (
    id INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    -- JSON, as `shoe` sends it.
    record TEXT NOT NULL
) STRICT;

-- How the host's commands tell a running server to disconnect an account.
CREATE TABLE evictions (
    account INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE
) STRICT;
