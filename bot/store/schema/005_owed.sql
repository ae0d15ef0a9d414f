-- The commit hooks that have yet to be applied to a game that has ended.
CREATE TABLE owed (
    session_id BIGINT NOT NULL,
    hook TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    PRIMARY KEY (session_id, hook)
);
