"""The league's tables."""

from bot.language import later
from bot.store.catalogue import listing

TABLES = (
    listing(
        "league_players",
        "guild_id user_id",
        "name streak username",
        later("Your names and winning streak in each league."),
    ),
    listing(
        "league_standings", "guild_id user_id period board", "score won played", later("Your totals on leaderboards.")
    ),
    listing(
        "league_ratings", "guild_id user_id board", "mu sigma", later("Your ratings: skill, and the doubt about it.")
    ),
    listing(
        "league_results",
        "guild_id user_id session_id",
        "ended_at board verdict place rating_change",
        later("Your recent results."),
    ),
    listing(
        "league_pairs",
        "guild_id user_id rival_id",
        "ahead behind day rated_games other_games",
        later("Your rivalries, told from the side of user_id."),
    ),
    listing(
        "season_rivalries",
        "guild_id period user_id rival_id",
        "games ahead",
        later("Your rivalries in each season, told from the side of user_id."),
    ),
    listing(
        "season_upsets",
        "guild_id period user_id rival_id",
        "surprise board measure own theirs",
        later("Wins against the odds in each season, by user_id over rival_id."),
    ),
    listing("league_achievements", "guild_id user_id feat", "earned_at", later("Your achievements.")),
    listing("league_reigns", "guild_id board", "user_id wins", later("Where you are the reigning champion.")),
    listing(
        "league_champions",
        "guild_id cup ended_at session_id",
        "user_id name victor members cup_name",
        later("Tournaments that you won."),
        # The tournament is the server's history, so it stays on the roll, with nothing of who won it.
        anonymise="UPDATE league_champions SET user_id = NULL, name = '' WHERE user_id = ?",
    ),
    listing("leagues", "guild_id", "channel_id role_id daily news_since zone moved_at moved_on"),
    listing("league_posts", "guild_id topic", "channel_id after_id mark message_id"),
    listing(
        "league_allowances", "guild_id user_id kind", "day used", later("How much of each daily allowance you used.")
    ),
    listing("erasures", "guild_id digest", "lapses_at"),
    listing("league_prophecies", "guild_id", "correct calls"),
)
