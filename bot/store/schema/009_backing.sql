-- The side that a spectator has backed to win a game, with its chance at that moment.
CREATE TABLE backings (
    session_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    side BIGINT NOT NULL,
    chance DOUBLE PRECISION NOT NULL,
    called_at BIGINT NOT NULL,
    PRIMARY KEY (session_id, user_id)
);
CREATE INDEX backings_by_user ON backings (user_id);
