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

-- Two members' decided games against each other in a season, the lower id first, and how many the first came ahead in.
CREATE TABLE season_rivalries (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    rival_id BIGINT NOT NULL,
    period TEXT NOT NULL,
    games BIGINT NOT NULL,
    ahead BIGINT NOT NULL,
    PRIMARY KEY (guild_id, period, user_id, rival_id)
);
CREATE INDEX season_rivalries_by_games ON season_rivalries (guild_id, period, games, user_id, rival_id);
CREATE INDEX season_rivalries_by_user ON season_rivalries (user_id);
CREATE INDEX season_rivalries_by_rival ON season_rivalries (rival_id);

-- A member's most surprising win over a rival in a season. `own` and `theirs` are what the two had before it: their
-- ratings if `measure` is 'rating', and their wins over each other if it is 'record'.
CREATE TABLE season_upsets (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    rival_id BIGINT NOT NULL,
    period TEXT NOT NULL,
    surprise BIGINT NOT NULL,
    board TEXT NOT NULL,
    measure TEXT NOT NULL,
    own BIGINT NOT NULL,
    theirs BIGINT NOT NULL,
    PRIMARY KEY (guild_id, period, user_id, rival_id)
);
CREATE INDEX season_upsets_by_surprise ON season_upsets (guild_id, period, surprise, user_id, rival_id);
CREATE INDEX season_upsets_by_user ON season_upsets (user_id);
CREATE INDEX season_upsets_by_rival ON season_upsets (rival_id);

-- The members to whom the bot has given a champion's role. A row is written before Discord is asked, so that no holder
-- is ever forgotten; `given` is 1 from Discord's yes until the role is about to be taken back.
CREATE TABLE role_holders (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    given BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, role_id)
);
CREATE INDEX role_holders_by_user ON role_holders (user_id);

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

CREATE INDEX gauntlet_scores_by_member ON gauntlet_scores (guild_id, user_id, day);

-- The Gauntlet's board totals the scores of counted runs. Until now a run scored 500 or more only if it was cleared.
INSERT INTO league_standings (guild_id, user_id, period, board, score, won, played)
    SELECT guild_id, user_id, 'all', 'battle.gauntlet.scored',
        SUM(score), SUM(CASE WHEN score >= 500 THEN 1 ELSE 0 END), COUNT(*)
    FROM gauntlet_scores WHERE score IS NOT NULL GROUP BY guild_id, user_id;
INSERT INTO league_standings (guild_id, user_id, period, board, score, won, played)
    SELECT guild_id, user_id, substr(day, 1, 7), 'battle.gauntlet.scored',
        SUM(score), SUM(CASE WHEN score >= 500 THEN 1 ELSE 0 END), COUNT(*)
    FROM gauntlet_scores WHERE score IS NOT NULL GROUP BY guild_id, user_id, substr(day, 1, 7);

-- A score stored before the league began may be all that is known of a member.
INSERT INTO league_players (guild_id, user_id, name, username, streak)
    SELECT guild_id, user_id, MAX(name), '', 0 FROM gauntlet_scores WHERE score IS NOT NULL GROUP BY guild_id, user_id
    ON CONFLICT DO NOTHING;
