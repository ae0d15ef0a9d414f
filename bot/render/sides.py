"""What a game's sides are called, and how their chances are written."""

from bot.content.chances import sides_of
from bot.language import tr, translated
from bot.render.story import names_of
from bot.sessions.session import Session


def side_names(session: Session, *, nameless: bool = False) -> list[str]:
    """Name each side, unescaped. One without a name of its own goes by its seat's."""
    names, sides = names_of(session, nameless=nameless), sides_of(session.game) if session.game else ()
    return [tr("The {side}", side=translated(side.name)) if side.name else names[side.seats[0]] for side in sides]
