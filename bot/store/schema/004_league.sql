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
