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
