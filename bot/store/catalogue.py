"""Every table but `migrations`. Exports, erasure and housekeeping all work from this list."""

from typing import NamedTuple

MEMBER_COLUMNS = ("user_id", "rival_id")


class Listing(NamedTuple):
    """A table. `about` tells a member what their rows in it are; the rows of a `log` table go with their session."""

    name: str
    key: tuple[str, ...]
    rest: tuple[str, ...]
    about: str
    log: bool

    @property
    def columns(self) -> tuple[str, ...]:
        return self.key + self.rest

    @property
    def member_columns(self) -> list[str]:
        return [column for column in MEMBER_COLUMNS if column in self.columns]


def _table(name: str, key: str, rest: str, about: str = "", *, log: bool = False) -> Listing:
    return Listing(name, tuple(key.split()), tuple(rest.split()), about, log)


TABLES = (
    _table("guilds", "guild_id", "left_at"),
    _table("sessions", "id", "guild_id channel_id live_channel game rules status opened_at ended_at plan"),
    _table("states", "session_id", "guild_id revision wait seating game", log=True),
    _table("steps", "session_id revision", "guild_id moves events", log=True),
    _table("deliveries", "session_id", "guild_id revision place", log=True),
    _table("notices", "session_id guild_id erasure", "", log=True),
    _table("members", "session_id number", "guild_id user_id name", "Your name at each table.", log=True),
    _table("labels", "session_id number", "guild_id user_id name", "Names that you gave in set-ups.", log=True),
    _table("predictions", "session_id contest user_id", "guild_id name side", "The sides that you backed.", log=True),
    _table("fighters", "user_id guild_id", "name weapon strength reach speed", "Your tournament fighters."),
    _table("gauntlet_draws", "guild_id day", "draw"),
    _table("gauntlet_scores", "guild_id day user_id", "name session_id score", "Your Gauntlet run of each day."),
    _table("preferences", "guild_id", "chosen"),
    _table("jester_lines", "guild_id", "user_id lines", "Lines for the Jester that you uploaded."),
    _table("cups", "guild_id", "channel_id weekday minute zone signup role_id starts_at held_at"),
    _table("follows", "guild_id source_id target_id", "source_home target_home authority progress"),
    _table("league_players", "guild_id user_id", "name streak", "Your name and winning streak in each league."),
    _table("league_standings", "guild_id user_id period board", "score won played", "Your totals on leaderboards."),
    _table("league_ratings", "guild_id user_id board", "mu sigma", "Your ratings: skill, and the doubt about it."),
    _table(
        "league_results",
        "guild_id user_id session_id",
        "ended_at board verdict place rating_change",
        "Your recent results.",
    ),
    _table(
        "league_pairs",
        "guild_id user_id rival_id",
        "ahead behind day rated_games other_games",
        "Your rivalries, told from the side of user_id.",
    ),
    _table("league_achievements", "guild_id user_id feat", "earned_at", "Your achievements."),
    _table("league_reigns", "guild_id board", "user_id wins", "Where you are the reigning champion."),
    _table(
        "league_champions",
        "guild_id cup ended_at session_id",
        "user_id name victor members",
        "Tournaments that you won.",
    ),
    _table("league_prophecies", "guild_id", "correct calls"),
)
