-- A new server's welcome. While it is `pending`, it may or may not have arrived, after the message `after_id`.
CREATE TABLE welcomes (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    after_id BIGINT NOT NULL,
    pending BIGINT NOT NULL,
    PRIMARY KEY (guild_id)
);
