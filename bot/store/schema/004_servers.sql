-- What a server's moderators have set, as JSON.
CREATE TABLE preferences (
    guild_id BIGINT PRIMARY KEY,
    chosen TEXT NOT NULL
);

-- A server's own lines for the Jester, as JSON, under the member who brought them.
CREATE TABLE jester_lines (
    guild_id BIGINT PRIMARY KEY,
    user_id BIGINT NOT NULL,
    lines TEXT NOT NULL
);
CREATE INDEX jester_lines_by_user ON jester_lines (user_id);

-- A server's weekly cup. `weekday` counts from Monday, `minute` from local midnight, and `signup` in minutes.
-- `starts_at` is the next cup's start, and `held_at` that of the last one opened, in seconds.
CREATE TABLE cups (
    guild_id BIGINT PRIMARY KEY,
    channel_id BIGINT NOT NULL,
    weekday BIGINT NOT NULL,
    minute BIGINT NOT NULL,
    zone TEXT NOT NULL,
    signup BIGINT NOT NULL,
    role_id BIGINT,
    starts_at BIGINT NOT NULL,
    held_at BIGINT NOT NULL
);
