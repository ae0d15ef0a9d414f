-- The scheduled event that has been made for a competition or a cup. `mark` is a checksum of what it says.
-- A row is stored before the event is made, so one with no `event_id` is in doubt.
CREATE TABLE scheduled_events (
    guild_id BIGINT NOT NULL,
    topic TEXT NOT NULL,
    starts_at BIGINT NOT NULL,
    mark BIGINT NOT NULL,
    event_id BIGINT,
    PRIMARY KEY (guild_id, topic)
);

-- Finished competitions and cups whose winners have yet to be posted.
CREATE TABLE unposted_winners (
    session_id BIGINT NOT NULL PRIMARY KEY,
    guild_id BIGINT NOT NULL
);

-- A server may have several weekly cups. `number` orders them, and the one that it had becomes the first.
-- `announced` is 1 if whoever set a cup could create events in the server.
CREATE TABLE numbered_cups (
    guild_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    name TEXT NOT NULL,
    channel_id BIGINT NOT NULL,
    weekday BIGINT NOT NULL,
    minute BIGINT NOT NULL,
    zone TEXT NOT NULL,
    signup BIGINT NOT NULL,
    role_id BIGINT,
    starts_at BIGINT NOT NULL,
    held_at BIGINT NOT NULL,
    game TEXT,
    format TEXT,
    rounds BIGINT,
    announced BIGINT NOT NULL,
    PRIMARY KEY (guild_id, number)
);
INSERT INTO numbered_cups
SELECT guild_id, 1, 'Weekly cup', channel_id, weekday, minute, zone, signup, role_id, starts_at, held_at,
    game, format, rounds, 0
FROM cups;
DROP TABLE cups;
ALTER TABLE numbered_cups RENAME TO cups;
