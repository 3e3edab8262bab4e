-- The rest of version 1: what only a cluster has. The simulation runs this on SQLite too.

-- A row is a server's lease. Deleting it frees all that the server had.
CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    commits BIGINT NOT NULL DEFAULT 0,
    -- The version of what it sends on the bus; null if it has no bus.
    protocol BIGINT,
    release TEXT NOT NULL,
    has_bus BOOLEAN NOT NULL
);

-- Every open table and tournament, private ones included.
CREATE TABLE listings (
    id BIGINT PRIMARY KEY,
    key TEXT COLLATE "C" NOT NULL UNIQUE,
    server BIGINT REFERENCES servers ON DELETE SET NULL,
    -- Set by a clean stop, to text that a copy of the database does not match.
    handed_over TEXT,
    listed BOOLEAN NOT NULL DEFAULT FALSE,
    -- How many people sit there, if quick seating may send more.
    quick BIGINT,
    -- For a listed tournament: 0 while it can be entered, and then 1.
    tournament BIGINT,
    record TEXT NOT NULL
);

CREATE INDEX listings_by_server ON listings (server, id);
CREATE INDEX listings_listed ON listings (key) WHERE listed;
CREATE INDEX listings_quick ON listings (quick DESC, key) WHERE quick IS NOT NULL;
CREATE INDEX listings_tournaments ON listings (tournament, key) WHERE tournament IS NOT NULL;

-- The one server that has each player in memory.
CREATE TABLE holds (
    player BIGINT PRIMARY KEY,
    server BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    -- They have connected to another.
    wanted BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE INDEX holds_by_server ON holds (server, wanted);

-- What the names of the players in memory look like.
CREATE TABLE names (
    likeness TEXT PRIMARY KEY,
    player BIGINT NOT NULL,
    server BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    away BOOLEAN NOT NULL
);

CREATE INDEX names_by_player ON names (player);
CREATE INDEX names_by_server ON names (server);

-- What tables had to tell players whom they could not reach.
CREATE TABLE missed (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    number BIGINT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (player, number)
);
