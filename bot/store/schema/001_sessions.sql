CREATE TABLE migrations (version BIGINT PRIMARY KEY);

-- What changes seldom. `live_channel` is the channel's id until the session ends, which keeps it to one game.
CREATE TABLE sessions (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    live_channel BIGINT UNIQUE,
    game TEXT NOT NULL,
    rules TEXT NOT NULL,
    status TEXT NOT NULL,
    opened_at BIGINT NOT NULL,
    ended_at BIGINT,
    plan BYTEA NOT NULL
);
CREATE INDEX sessions_by_channel ON sessions (channel_id, opened_at);
CREATE INDEX sessions_by_guild ON sessions (guild_id);

-- What changes with every move. `wait` is the present clock's length in milliseconds.
CREATE TABLE states (
    session_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    wait BIGINT NOT NULL,
    seating BYTEA NOT NULL,
    game BYTEA
);

-- The log: the moves and events of each revision that had any.
CREATE TABLE steps (
    session_id BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    moves BYTEA NOT NULL,
    events BYTEA NOT NULL,
    PRIMARY KEY (session_id, revision)
);

-- The people at a table. Everything else knows them by `number`.
CREATE TABLE members (
    session_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (session_id, number)
);
CREATE INDEX members_by_user ON members (user_id);

-- The names in a session's options, kept apart under the member who typed them.
CREATE TABLE labels (
    session_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (session_id, number)
);
CREATE INDEX labels_by_user ON labels (user_id);

-- What the chat shows. A row lasts until its session's last message has been delivered.
CREATE TABLE deliveries (
    session_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    place BYTEA
);
