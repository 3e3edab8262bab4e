-- The changes of SQLite's format 3.

-- Every guest who has a token is kept.
UPDATE players SET brief = FALSE WHERE brief AND id IN (SELECT player FROM tokens);

-- An account is ranked from its first tournament, even if it beat nobody.
DROP INDEX players_by_beaten;
CREATE INDEX players_by_beaten ON players (ranked_beaten DESC, id) WHERE ranked_tournaments > 0;

-- Where a server last ran on this database. A copy is somewhere else, and must not show the original's seeds.
ALTER TABLE club ADD COLUMN origin TEXT;
