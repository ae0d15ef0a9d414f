-- `renown` is what games and quests have earned. `day_renown` is the part that the games of `day` earned.
CREATE TABLE progress_renown (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    renown BIGINT NOT NULL,
    day TEXT NOT NULL,
    day_renown BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
CREATE INDEX progress_renown_by_user ON progress_renown (user_id);

CREATE TABLE progress_album (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    card TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, card)
);
CREATE INDEX progress_album_by_user ON progress_album (user_id);

CREATE TABLE progress_quests (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    week TEXT NOT NULL,
    quest TEXT NOT NULL,
    progress BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, week, quest)
);
CREATE INDEX progress_quests_by_user ON progress_quests (user_id);

CREATE TABLE progress_worn (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    title TEXT NOT NULL DEFAULT '',
    colour TEXT NOT NULL DEFAULT '',
    metal TEXT NOT NULL DEFAULT '',
    charge TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (guild_id, user_id)
);
CREATE INDEX progress_worn_by_user ON progress_worn (user_id);

-- The games that finished before there were albums, until their cards have been collected.
CREATE TABLE progress_backlog (
    session_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL
);
INSERT INTO progress_backlog (session_id, guild_id) SELECT id, guild_id FROM sessions WHERE status = 'finished';

-- The name of the cup that a champion won, if it had one of its own.
ALTER TABLE league_champions ADD COLUMN cup_name TEXT NOT NULL DEFAULT '';
