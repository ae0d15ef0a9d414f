-- A server's latest games are read from the end of this, however many it has played.
CREATE INDEX sessions_by_guild_and_end ON sessions (guild_id, ended_at, id);
DROP INDEX sessions_by_guild;
