-- What a server's moderators have set, as JSON.
CREATE TABLE preferences (
    guild_id BIGINT PRIMARY KEY,
    chosen TEXT NOT NULL
);

-- A server's own lines for the Jester, as JSON, under the member who brought them.
CREATE TABLE jester_lines (
    guild_id BIGINT PRIMARY KEY,
    user_id BIGINT NOT NULL,
    lines TEXT NOT NULL
);
CREATE INDEX jester_lines_by_user ON jester_lines (user_id);

-- A server's weekly cup. `weekday` counts from Monday, `minute` from local midnight, and `signup` in minutes.
-- `starts_at` is the next cup's start, and `held_at` that of the last one opened, in seconds.
CREATE TABLE cups (
    guild_id BIGINT PRIMARY KEY,
    channel_id BIGINT NOT NULL,
    weekday BIGINT NOT NULL,
    minute BIGINT NOT NULL,
    zone TEXT NOT NULL,
    signup BIGINT NOT NULL,
    role_id BIGINT,
    starts_at BIGINT NOT NULL,
    held_at BIGINT NOT NULL
);

-- Everyone in a server's league. `streak` counts their wins since they last lost.
CREATE TABLE league_players (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    streak BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
CREATE INDEX league_players_by_user ON league_players (user_id);

-- Running totals on each board. `period` is a UTC month, written as 2030-01, or 'all'.
CREATE TABLE league_standings (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    period TEXT NOT NULL,
    board TEXT NOT NULL,
    score BIGINT NOT NULL,
    won BIGINT NOT NULL,
    played BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, period, board)
);
CREATE INDEX league_standings_by_rank ON league_standings (guild_id, board, period, score, won, user_id);
CREATE INDEX league_standings_by_user ON league_standings (user_id);

-- What is known of a member's skill at a rated ruleset.
CREATE TABLE league_ratings (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    board TEXT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (guild_id, user_id, board)
);
CREATE INDEX league_ratings_by_user ON league_ratings (user_id);

-- A member's last few games. `verdict` is won, lost or forfeited.
CREATE TABLE league_results (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    session_id BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    board TEXT NOT NULL,
    verdict TEXT NOT NULL,
    place BIGINT NOT NULL,
    rating_change BIGINT,
    PRIMARY KEY (guild_id, user_id, session_id)
);
CREATE INDEX league_results_by_user ON league_results (user_id);

-- Two members, the lower id first: how often the first came ahead and behind, and their games on the UTC day `day`.
CREATE TABLE league_pairs (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    rival_id BIGINT NOT NULL,
    ahead BIGINT NOT NULL,
    behind BIGINT NOT NULL,
    day TEXT NOT NULL,
    rated_games BIGINT NOT NULL,
    other_games BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, rival_id)
);
CREATE INDEX league_pairs_by_user ON league_pairs (user_id);
CREATE INDEX league_pairs_by_rival ON league_pairs (rival_id);

CREATE TABLE league_achievements (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    feat TEXT NOT NULL,
    earned_at BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, feat)
);
CREATE INDEX league_achievements_by_user ON league_achievements (user_id);

-- The reigning champion of a ruleset or of the cup, and their wins in this reign.
CREATE TABLE league_reigns (
    guild_id BIGINT NOT NULL,
    board TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (guild_id, board)
);
CREATE INDEX league_reigns_by_user ON league_reigns (user_id);

-- The winners of tournaments. `cup` is 1 for a weekly cup, and a generated fighter has no `user_id`.
CREATE TABLE league_champions (
    guild_id BIGINT NOT NULL,
    cup BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    session_id BIGINT NOT NULL,
    user_id BIGINT,
    name TEXT NOT NULL,
    victor TEXT NOT NULL,
    members BIGINT NOT NULL,
    PRIMARY KEY (guild_id, cup, ended_at, session_id)
);
CREATE INDEX league_champions_by_user ON league_champions (user_id);

-- The Jester's own record as a prophet.
CREATE TABLE league_prophecies (
    guild_id BIGINT PRIMARY KEY,
    correct BIGINT NOT NULL,
    calls BIGINT NOT NULL
);

-- A channel, `target_id`, that mirrors the combat log of another, `source_id`. A `home` is the channel whose
-- permissions apply: a thread's parent, or else the channel itself. `authority` is 0 for a member's follow, 1 for a
-- moderator's, and 2 once a moderator has approved a wider audience. `progress` is how far the mirror has got.
CREATE TABLE follows (
    guild_id BIGINT NOT NULL,
    source_id BIGINT NOT NULL,
    target_id BIGINT NOT NULL,
    source_home BIGINT NOT NULL,
    target_home BIGINT NOT NULL,
    authority BIGINT NOT NULL,
    progress BYTEA NOT NULL,
    PRIMARY KEY (guild_id, source_id, target_id)
);

-- Every server that may have data here. `left_at`, in seconds, is set while the bot is not in it.
CREATE TABLE guilds (
    guild_id BIGINT PRIMARY KEY,
    left_at BIGINT
);
CREATE INDEX guilds_by_leaving ON guilds (left_at);
INSERT INTO guilds (guild_id)
    SELECT guild_id FROM sessions UNION SELECT guild_id FROM fighters UNION SELECT guild_id FROM gauntlet_draws;

-- Word to the process that serves a server that some member was erased, so what it holds in memory is stale.
-- `session_id` is 0 for what it holds outside any session.
CREATE TABLE notices (
    session_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    erasure BIGINT NOT NULL,
    PRIMARY KEY (session_id, guild_id, erasure)
);

CREATE INDEX sessions_by_end ON sessions (ended_at);
CREATE INDEX fighters_by_guild ON fighters (guild_id);
