-- A server's latest games are read from the end of this, however many it has played.
CREATE INDEX sessions_by_guild_and_end ON sessions (guild_id, ended_at, id);
DROP INDEX sessions_by_guild;

-- Each of these lets a query go straight to the few rows that it wants of a long history.
DROP INDEX members_by_user;
CREATE INDEX members_by_user ON members (user_id, session_id);
DROP INDEX league_winners_by_season;
CREATE INDEX league_winners_by_season ON league_winners (guild_id, season, board, user_id);
CREATE INDEX league_posts_by_message ON league_posts (guild_id, message_id);
CREATE INDEX gauntlet_scores_by_best ON gauntlet_scores (guild_id, user_id, score);
