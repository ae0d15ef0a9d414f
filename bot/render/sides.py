"""What a game's sides are called, and how their chances are written."""

from bot.content.chances import sides_of
from bot.errors import in_english
from bot.language import later, tr, translated
from bot.render.story import names_of
from bot.sessions.session import Session

_TITLES = {"party": later("Party"), "enemies": later("Enemies")}


def side_name(name: str) -> str:
    """Return the title of a side that has a name of its own."""
    if name in _TITLES:
        return in_english(f"The {name}") or tr(_TITLES[name])
    return tr("The {side}", side=translated(name))


def side_names(session: Session, *, nameless: bool = False) -> list[str]:
    """Name each side, unescaped. One without a name of its own goes by its seat's."""
    names, sides = names_of(session, nameless=nameless), sides_of(session.game) if session.game else ()
    return [side_name(side.name) if side.name else names[side.seats[0]] for side in sides]
