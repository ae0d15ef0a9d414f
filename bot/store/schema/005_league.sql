-- What tells apart two members with one name. It is empty until the member next uses the bot.
ALTER TABLE league_players ADD COLUMN username TEXT NOT NULL DEFAULT '';
CREATE INDEX league_players_by_name ON league_players (guild_id, lower(name));
