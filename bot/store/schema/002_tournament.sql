-- A spectator's call on one contest of a session.
CREATE TABLE predictions (
    session_id BIGINT NOT NULL,
    contest BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    side BIGINT NOT NULL,
    PRIMARY KEY (session_id, contest, user_id)
);
CREATE INDEX predictions_by_user ON predictions (user_id);

-- The tournament fighter that a member keeps in a server.
CREATE TABLE fighters (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    weapon TEXT NOT NULL,
    strength BIGINT NOT NULL,
    reach BIGINT NOT NULL,
    speed BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id)
);
