"""The note that a kick or a bar leaves in a game's log."""

from bot.games.game import Event


class Kicked(Event, frozen=True):
    """A member was put out by a kick or a bar. Both are numbers at the table, and `by` is None if unknown."""

    member: int
    by: int | None
    barred: bool
