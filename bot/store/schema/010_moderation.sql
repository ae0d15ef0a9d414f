-- Members who are kept out of a server's games and off its boards. A row outlasts its member's erasure.
-- `moderator_id` is who barred them, until that moderator is erased.
CREATE TABLE bars (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    moderator_id BIGINT,
    barred_at BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
CREATE INDEX bars_by_user ON bars (user_id);
CREATE INDEX bars_by_moderator ON bars (moderator_id);

-- A bar or its lifting that the league's channel has yet to be told of. `barred` is 1 for a bar.
CREATE TABLE bar_news (
    guild_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    moderator_id BIGINT NOT NULL,
    moderator_name TEXT NOT NULL,
    barred BIGINT NOT NULL,
    PRIMARY KEY (guild_id, number)
);
CREATE INDEX bar_news_by_user ON bar_news (user_id);
CREATE INDEX bar_news_by_moderator ON bar_news (moderator_id);
