-- A server's screened draw for a UTC day, written as 2030-01-31.
CREATE TABLE gauntlet_draws (
    guild_id BIGINT NOT NULL,
    day TEXT NOT NULL,
    draw TEXT NOT NULL,
    PRIMARY KEY (guild_id, day)
);

-- A member's first run of a day. It has no score until it ends.
CREATE TABLE gauntlet_scores (
    guild_id BIGINT NOT NULL,
    day TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    session_id BIGINT NOT NULL,
    score BIGINT,
    PRIMARY KEY (guild_id, day, user_id)
);
CREATE INDEX gauntlet_scores_by_user ON gauntlet_scores (user_id);
