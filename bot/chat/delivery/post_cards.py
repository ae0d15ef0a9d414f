"""The pings of a game by post: what has happened since a member last moved, and the reminder."""

from bot.language import tr
from bot.render.boards import mentions, pings
from bot.render.cards import Card
from bot.render.story import narrator_at, passages
from bot.render.text import countdown, length
from bot.sessions.session import Session

_MOST_LINES = 10
_MOST_CHARACTERS = 1200


def _lines_since(session: Session, first_event: int, *, nameless: bool) -> list[str]:
    assert session.game is not None
    narrator = narrator_at(session, session.game, nameless=nameless)
    # A narrator keeps count as it goes, so it must be told the earlier events too.
    told = [(nth, one.text) for nth, event in enumerate(session.log) for one in passages(narrator, event)]
    lines = [line for nth, text in told if nth >= first_event for line in text.splitlines()]
    return [line for line in lines if line and not line.startswith("-# ")]  # Small print explains, and tells nothing.


def turn_card(session: Session, members: tuple[int, ...], deadline: float, *, nameless: bool) -> Card:
    """Call members to move, with the latest of the public log since the first of them last did."""
    users = mentions(session, members)
    last_moves = [session.attendance.presence[member].last_move for member in members]
    lines = _lines_since(session, min(one.events if one else 0 for one in last_moves), nameless=nameless)
    shown = lines[-_MOST_LINES:]
    while length("\n".join(shown)) > _MOST_CHARACTERS:
        del shown[0]
    text = [f"{pings(users)} " + tr("📬 Your move! I will make it for you {when}.", when=countdown(deadline))]
    if shown:
        text.append(tr("**Since you last moved:**") if all(last_moves) else tr("**The game so far:**"))
        text += shown
    if len(shown) < len(lines):
        text.append("-# " + tr("`/game log` has what came before."))
    return Card(content="\n".join(text), pings=users)


def reminder_card(session: Session, members: tuple[int, ...], deadline: float) -> Card:
    users = mentions(session, members)
    text = f"{pings(users)} " + tr("⏰ Your time is running out. I will move for you {when}.", when=countdown(deadline))
    return Card(content=text, pings=users)
