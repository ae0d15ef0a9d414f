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
