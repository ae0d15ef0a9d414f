"""The tables that export, erasure, retention and copying work from. A plugin lists its own beside these."""

from typing import NamedTuple

MEMBER_COLUMNS = ("user_id", "rival_id", "moderator_id")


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


def listing(name: str, key: str, rest: str, about: str = "", *, log: bool = False) -> Listing:
    return Listing(name, tuple(key.split()), tuple(rest.split()), about, log)


TABLES = (
    listing("guilds", "guild_id", "left_at"),
    listing("sessions", "id", "guild_id channel_id live_channel game rules status opened_at ended_at plan"),
    listing("states", "session_id", "guild_id revision wait seating game", log=True),
    listing("steps", "session_id revision", "guild_id moves events", log=True),
    listing("deliveries", "session_id", "guild_id revision place", log=True),
    listing("owed", "session_id hook", "guild_id", log=True),
    listing("notices", "session_id guild_id erasure", "", log=True),
    listing(
        "members",
        "session_id number",
        "guild_id user_id name server_name username",
        "Your name at each table, with your name in the server and your username at the time.",
        log=True,
    ),
    listing("labels", "session_id number", "guild_id user_id name", "Names that you gave in set-ups.", log=True),
    listing("predictions", "session_id contest user_id", "guild_id name side", "The sides that you backed.", log=True),
    listing(
        "backings",
        "session_id user_id",
        "guild_id name side chance called_at",
        "The sides that you backed in games that you watched.",
        log=True,
    ),
    listing("competition_tables", "session_id round number game", "guild_id table_id thread_id", log=True),
    listing("preferences", "guild_id", "chosen"),
    listing("jester_lines", "guild_id", "user_id lines", "Lines for the Jester that you uploaded."),
    listing("own_cards", "guild_id card part", "user_id given", "Names and faces that you gave to cards."),
    listing("cups", "guild_id", "channel_id weekday minute zone signup role_id starts_at held_at game format rounds"),
    listing(
        "bars",
        "guild_id user_id",
        "moderator_id barred_at",
        "Servers that have barred you, which /privacy delete does not undo, and the bars that you set as a moderator.",
    ),
    listing("offers", "id", "guild_id lapses_at opening"),
    listing("offer_members", "offer user_id", "guild_id own", "Offers of a thread that were made to you, or name you."),
    listing("follows", "guild_id source_id target_id", "source_home target_home authority progress"),
    listing(
        "league_players", "guild_id user_id", "name streak username", "Your names and winning streak in each league."
    ),
    listing("league_standings", "guild_id user_id period board", "score won played", "Your totals on leaderboards."),
    listing("league_ratings", "guild_id user_id board", "mu sigma", "Your ratings: skill, and the doubt about it."),
    listing(
        "league_results",
        "guild_id user_id session_id",
        "ended_at board verdict place rating_change",
        "Your recent results.",
    ),
    listing(
        "league_pairs",
        "guild_id user_id rival_id",
        "ahead behind day rated_games other_games",
        "Your rivalries, told from the side of user_id.",
    ),
    listing(
        "season_rivalries",
        "guild_id period user_id rival_id",
        "games ahead",
        "Your rivalries in each season, told from the side of user_id.",
    ),
    listing(
        "season_upsets",
        "guild_id period user_id rival_id",
        "surprise board measure own theirs",
        "Wins against the odds in each season, by user_id over rival_id.",
    ),
    listing("role_holders", "guild_id user_id role_id", "given", "The champion's roles that I gave you."),
    listing("league_achievements", "guild_id user_id feat", "earned_at", "Your achievements."),
    listing("league_reigns", "guild_id board", "user_id wins", "Where you are the reigning champion."),
    listing(
        "league_champions",
        "guild_id cup ended_at session_id",
        "user_id name victor members",
        "Tournaments that you won.",
    ),
    listing("leagues", "guild_id", "channel_id role_id daily news_since zone moved_at moved_on"),
    listing("league_posts", "guild_id topic", "channel_id after_id mark message_id"),
    listing("league_seasons", "guild_id season", "announced"),
    listing("league_winners", "guild_id user_id season board", "", "The seasons in which you headed a board."),
    listing("league_allowances", "guild_id user_id kind", "day used", "How much of each daily allowance you used."),
    listing("erasures", "guild_id digest", "lapses_at"),
    listing("league_prophecies", "guild_id", "correct calls"),
)
