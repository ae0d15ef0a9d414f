-- The name of the cup that a champion won, if it had one of its own.
ALTER TABLE league_champions ADD COLUMN cup_name TEXT NOT NULL DEFAULT '';
