-- For the newest competitions of a server or a channel, without reading its other games.
CREATE INDEX sessions_by_guild_and_game ON sessions (guild_id, game, opened_at);
CREATE INDEX sessions_by_channel_and_game ON sessions (channel_id, game, opened_at);
