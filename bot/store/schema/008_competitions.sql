-- A weekly cup that members play has a `game` and a `format`, and may have `rounds`. The show has no `game`.
ALTER TABLE cups ADD COLUMN game TEXT;
ALTER TABLE cups ADD COLUMN format TEXT;
ALTER TABLE cups ADD COLUMN rounds BIGINT;

-- Each game that a competition has opened a table for. `session_id` is the hub, and `table_id` the table's session.
-- A row is committed with that session, so the key keeps a game from being opened twice.
CREATE TABLE competition_tables (
    session_id BIGINT NOT NULL,
    round BIGINT NOT NULL,
    number BIGINT NOT NULL,
    game BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    table_id BIGINT NOT NULL UNIQUE,
    thread_id BIGINT NOT NULL,
    PRIMARY KEY (session_id, round, number, game)
);
