-- Members who are kept out of a server's games and off its boards. A row outlasts its member's erasure.
-- `moderator_id` is who barred them, until that moderator is erased.
CREATE TABLE bars (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    moderator_id BIGINT,
    barred_at BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
CREATE INDEX bars_by_user ON bars (user_id);
CREATE INDEX bars_by_moderator ON bars (moderator_id);
