"""The tables that export, erasure, retention and copying work from. A plugin lists its own beside these."""

from typing import Any, NamedTuple

MEMBER_COLUMNS = ("user_id", "rival_id", "moderator_id")


class Listing(NamedTuple):
    """A database table. Erasing a member deletes the rows that name them in any of the `MEMBER_COLUMNS`."""

    name: str
    key: tuple[str, ...]
    rest: tuple[str, ...]
    about: str = ""
    """What a member's rows are, for their export."""
    log: bool = False
    """Whether each row belongs to a session, and goes with it."""
    loaded: bool = False
    """Whether every live session of a server holds that server's rows in memory."""
    anonymise: str = ""
    """A statement that an erasure runs first, with the member's id, to take them out of rows that are to stay."""
    kept: bool = False
    """Whether an erasure deletes none of its rows."""

    @property
    def columns(self) -> tuple[str, ...]:
        return self.key + self.rest

    @property
    def member_columns(self) -> list[str]:
        return [column for column in MEMBER_COLUMNS if column in self.columns]


def listing(name: str, key: str, rest: str, about: str = "", **options: Any) -> Listing:
    return Listing(name, tuple(key.split()), tuple(rest.split()), about, **options)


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
    listing("preferences", "guild_id", "chosen"),
    listing("languages", "guild_id channel_id", "language"),
    listing("offers", "id", "guild_id lapses_at opening"),
    listing("offer_members", "offer user_id", "guild_id own", "Offers of a thread that were made to you, or name you."),
)
