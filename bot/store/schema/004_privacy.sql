-- Every server that may have data here. `left_at`, in seconds, is set while the bot is not in it.
CREATE TABLE guilds (
    guild_id BIGINT PRIMARY KEY,
    left_at BIGINT
);
CREATE INDEX guilds_by_leaving ON guilds (left_at);
INSERT INTO guilds (guild_id)
    SELECT guild_id FROM sessions UNION SELECT guild_id FROM fighters UNION SELECT guild_id FROM gauntlet_draws;

-- Word to the process that serves a server that some member was erased, so what it holds in memory is stale.
-- `session_id` is 0 for what it holds outside any session.
CREATE TABLE notices (
    session_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    erasure BIGINT NOT NULL,
    PRIMARY KEY (session_id, guild_id, erasure)
);

CREATE INDEX sessions_by_end ON sessions (ended_at);
CREATE INDEX fighters_by_guild ON fighters (guild_id);
