"""What a game's sides are called, and how their chances are written."""

from bot.content.chances import sides_of
from bot.render.story import names_of
from bot.sessions.session import Session


def side_names(session: Session, *, nameless: bool = False) -> list[str]:
    """Name each side, unescaped. One without a name of its own goes by its seat's."""
    names, sides = names_of(session, nameless=nameless), sides_of(session.game) if session.game else ()
    return [f"The {side.name}" if side.name else names[side.seats[0]] for side in sides]
