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
