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
