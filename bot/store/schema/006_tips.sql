-- The rulesets whose tip a member has been given. `ruleset` is written game/rules.
CREATE TABLE tips (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    ruleset TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, ruleset)
);
CREATE INDEX tips_by_user ON tips (user_id);
