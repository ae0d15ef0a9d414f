-- The language of public messages in a channel and its threads or, with channel 0, in the rest of the server.
CREATE TABLE languages (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    language TEXT NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
);
