-- The rest of version 2: what only a cluster has. The simulation runs this on SQLite too.

ALTER TABLE listings ADD COLUMN club BIGINT;
CREATE INDEX listings_by_club ON listings (club, key) WHERE club IS NOT NULL;
