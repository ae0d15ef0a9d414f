-- The last times that `rival_id` hired `user_id` in Backstab, newest first: 'h' for help, and 'b' for a betrayal.
-- `ended_at` is the end of the last game in which they did.
CREATE TABLE backstab_trust (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    rival_id BIGINT NOT NULL,
    hires TEXT NOT NULL,
    ended_at BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, rival_id)
);
CREATE INDEX backstab_trust_by_user ON backstab_trust (user_id, guild_id, ended_at);
CREATE INDEX backstab_trust_by_rival ON backstab_trust (rival_id);
