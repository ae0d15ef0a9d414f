-- The Jester's place in a topic's lines. `ages` has, for each line said, its checksum and how many games ago that was.
CREATE TABLE jester_cursors (
    guild_id BIGINT NOT NULL,
    topic TEXT NOT NULL,
    games BIGINT NOT NULL,
    ages BYTEA NOT NULL,
    PRIMARY KEY (guild_id, topic)
);

-- The rulesets whose tip a member has been given. `ruleset` is written game/rules.
CREATE TABLE tips (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    ruleset TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, ruleset)
);
CREATE INDEX tips_by_user ON tips (user_id);
