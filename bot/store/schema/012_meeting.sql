-- A member who wants to be called to one ruleset's lobbies. `called_at` is in seconds, and `called_day` is that day in
-- the server's calendar. `ignored_days` counts the days with a call since they last sat at a table.
CREATE TABLE subscriptions (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    ruleset TEXT NOT NULL,
    called_at BIGINT NOT NULL,
    called_day TEXT NOT NULL,
    ignored_days BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, ruleset)
);
CREATE INDEX subscriptions_by_user ON subscriptions (user_id);

-- A lobby's call for players, until its ping is deleted. `message_id` is NULL until Discord confirms the ping.
CREATE TABLE lobby_calls (
    session_id BIGINT NOT NULL PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    board_id BIGINT NOT NULL,
    message_id BIGINT
);

-- A new server's welcome. While it is `pending`, it may or may not have arrived, after the message `after_id`.
CREATE TABLE welcomes (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    after_id BIGINT NOT NULL,
    pending BIGINT NOT NULL,
    PRIMARY KEY (guild_id)
);
