-- What a server's moderators have set for its league. `daily` is 1 if the daily Gauntlet is posted.
-- From `moved_at`, in seconds, the date is no earlier than `moved_on`, whatever the zone. `news_since` is the month
-- in which the server asked for news: no earlier season is posted.
CREATE TABLE leagues (
    guild_id BIGINT PRIMARY KEY,
    channel_id BIGINT,
    role_id BIGINT,
    daily BIGINT NOT NULL,
    news_since TEXT NOT NULL,
    zone TEXT NOT NULL,
    moved_at BIGINT NOT NULL,
    moved_on TEXT NOT NULL
);

-- A message in a league's channel. Until `message_id` is known, it may or may not have arrived: if so, it is later than
-- the message `after_id`, and `mark` is a checksum of its heading.
CREATE TABLE league_posts (
    guild_id BIGINT NOT NULL,
    topic TEXT NOT NULL,
    channel_id BIGINT NOT NULL,
    after_id BIGINT NOT NULL,
    mark BIGINT NOT NULL,
    message_id BIGINT,
    PRIMARY KEY (guild_id, topic)
);

-- The months in which something was played, once they are over. `announced` is 1 when no post is owed for one.
CREATE TABLE league_seasons (
    guild_id BIGINT NOT NULL,
    season TEXT NOT NULL,
    announced BIGINT NOT NULL,
    PRIMARY KEY (guild_id, season)
);

-- Who headed each board when a season closed.
CREATE TABLE league_winners (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    season TEXT NOT NULL,
    board TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, season, board)
);
CREATE INDEX league_winners_by_user ON league_winners (user_id);
CREATE INDEX league_winners_by_season ON league_winners (guild_id, season, board);
