-- A keyed hash of the id of a member who erased their data, kept until `lapses_at`, in seconds.
CREATE TABLE erasures (
    guild_id BIGINT NOT NULL,
    digest TEXT NOT NULL,
    lapses_at BIGINT NOT NULL,
    PRIMARY KEY (guild_id, digest)
);
CREATE INDEX erasures_by_lapse ON erasures (lapses_at);

-- How much of one kind of daily allowance a member used on `day`, the last on which they used any.
CREATE TABLE league_allowances (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    day TEXT NOT NULL,
    used BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, kind)
);
CREATE INDEX league_allowances_by_user ON league_allowances (user_id);

-- For the newest competitions of a server or a channel, without reading its other games.
CREATE INDEX sessions_by_guild_and_game ON sessions (guild_id, game, opened_at);
CREATE INDEX sessions_by_channel_and_game ON sessions (channel_id, game, opened_at);

-- A server's latest games are read from the end of this, however many it has played.
CREATE INDEX sessions_by_guild_and_end ON sessions (guild_id, ended_at, id);
DROP INDEX sessions_by_guild;

-- Each of these lets a query go straight to the few rows that it wants of a long history.
DROP INDEX members_by_user;
CREATE INDEX members_by_user ON members (user_id, session_id);
DROP INDEX league_winners_by_season;
CREATE INDEX league_winners_by_season ON league_winners (guild_id, season, board, user_id);
CREATE INDEX league_posts_by_message ON league_posts (guild_id, message_id);
CREATE INDEX gauntlet_scores_by_best ON gauntlet_scores (guild_id, user_id, score);
