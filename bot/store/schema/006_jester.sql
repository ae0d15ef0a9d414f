-- The Jester's place in a topic's lines. `ages` has, for each line said, its checksum and how many games ago that was.
CREATE TABLE jester_cursors (
    guild_id BIGINT NOT NULL,
    topic TEXT NOT NULL,
    games BIGINT NOT NULL,
    ages BYTEA NOT NULL,
    PRIMARY KEY (guild_id, topic)
);
