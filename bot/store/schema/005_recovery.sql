-- What tells apart two members with one name. It is empty until the member next uses the bot.
ALTER TABLE league_players ADD COLUMN username TEXT NOT NULL DEFAULT '';
CREATE INDEX league_players_by_name ON league_players (guild_id, lower(name));

-- An offer to open a table in a thread. `opening` is the table's set-up, and `lapses_at` is in seconds.
CREATE TABLE offers (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    lapses_at BIGINT NOT NULL,
    opening BYTEA NOT NULL
);
CREATE INDEX offers_by_guild ON offers (guild_id);
CREATE INDEX offers_by_lapse ON offers (lapses_at);

-- Each member whose name or text is in an offer. `own` is 1 for the member to whom it was made.
CREATE TABLE offer_members (
    offer BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    own BIGINT NOT NULL,
    PRIMARY KEY (offer, user_id)
);
CREATE INDEX offer_members_by_user ON offer_members (user_id);
CREATE INDEX offer_members_by_guild ON offer_members (guild_id);

-- The commit hooks that have yet to be applied to a game that has ended.
CREATE TABLE owed (
    session_id BIGINT NOT NULL,
    hook TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    PRIMARY KEY (session_id, hook)
);

-- Beside a member's name at a table: what the server calls them, and their username. Empty where it is not known.
ALTER TABLE members ADD COLUMN server_name TEXT NOT NULL DEFAULT '';
ALTER TABLE members ADD COLUMN username TEXT NOT NULL DEFAULT '';
