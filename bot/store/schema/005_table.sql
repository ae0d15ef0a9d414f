-- Beside a member's name at a table: what the server calls them, and their username. Empty where it is not known.
ALTER TABLE members ADD COLUMN server_name TEXT NOT NULL DEFAULT '';
ALTER TABLE members ADD COLUMN username TEXT NOT NULL DEFAULT '';
