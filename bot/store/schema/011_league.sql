-- A keyed hash of the id of a member who erased their data, kept until `lapses_at`, in seconds.
CREATE TABLE erasures (
    guild_id BIGINT NOT NULL,
    digest TEXT NOT NULL,
    lapses_at BIGINT NOT NULL,
    PRIMARY KEY (guild_id, digest)
);
CREATE INDEX erasures_by_lapse ON erasures (lapses_at);

-- How much of one kind of daily allowance a member used on `day`, the last on which they used any.
CREATE TABLE league_allowances (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    day TEXT NOT NULL,
    used BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, kind)
);
CREATE INDEX league_allowances_by_user ON league_allowances (user_id);
