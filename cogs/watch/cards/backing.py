"""Backing a side: its part of a spectator's card, the crowd's line on the board, and who called it earliest."""

from collections import Counter
from collections.abc import Sequence

from bot.content.chances import winning_side
from bot.games.predictions import points
from bot.render.cards import BLUE, Button, Card, Choice, Row, Select
from bot.render.look import look_of
from bot.render.sides import side_names
from bot.render.text import clip, counted, escape, per_cent, plain, short_names, shorten, width_of
from bot.sessions.session import Session
from cogs.league.backings import Backing, Backings
from cogs.watch.cards.coverage import CLOSING_CHANCE, Coverage

CLOSED = f"Calls closed when a side passed {CLOSING_CHANCE:.0%}."
OVER = "Too late: that game is over."
OWN_GAME = "Players cannot back their own game."
_UNSCORED = "-# Calls score only if two members play a standard, rated game."
_FOR_FUN = "Scores nothing: that takes two members in a standard, rated game."
_NAME_WIDTH, _CROWD_NAME_WIDTH, _CROWD_NAMES_WIDTH = 130, 70, 170
_SMALL_PRINT_WIDTH = 300


def backing_section(session: Session, coverage: Coverage, user_id: int) -> tuple[list[str], list[Row]]:
    """Return the lines and controls of a member's card: the offer, their call, or why they can make none."""
    if backing := session.attached[Backings].get(user_id):
        return _own_call(session, backing, over=coverage.over), []
    if not session.live:
        return [], []
    if session.was_seated(user_id):
        return [f"-# {OWN_GAME}"], []
    if coverage.closed:
        return [f"🔮 {CLOSED}"], []
    return [], [[Button(f"back-which:{session.id}", "Back a side", BLUE, emoji="🔮")]]


def offer_card(session: Session, coverage: Coverage, user_id: int) -> Card:
    """Return the menu of sides, or why the member can back none. It is never redrawn, which would close the menu."""
    lines, offered = backing_section(session, coverage, user_id)
    if not offered:
        return Card(content="\n".join(lines) or OVER)
    text = "The game goes on while you choose. A call counts at the side's chance when you make it."
    return Card(text=text, colour=look_of(session.mode).colour, rows=[_offer(session, coverage.point.chances)])


def _offer(session: Session, chances: Sequence[float]) -> Select:
    """List the sides that can still win."""
    choices = []
    for side, name in enumerate(side_names(session)):
        if chance := chances[side]:
            pays = f"Wins {counted(points(chance), 'point')} if right." if session.calls_score else _FOR_FUN
            choices.append(Choice(str(side), f"{clip(name, 80)} · {per_cent(chance)}", f"{pays} A call is final."))
    return Select(f"back:{session.id}", "🔮 Back a side to win", choices)


def _winner(session: Session) -> int | None:
    return winning_side(session.game) if session.game and session.status == "finished" else None


def _own_call(session: Session, backing: Backing, *, over: bool) -> list[str]:
    name, pays = short_names(side_names(session), _NAME_WIDTH)[backing.side], counted(points(backing.chance), "point")
    call = f"🔮 You backed **{name}** at {per_cent(backing.chance)}."
    if not session.calls_score:
        return [call, _UNSCORED]
    if not over:
        return [f"🔮 You backed **{name}** at {per_cent(backing.chance)}, to win **{pays}**."]
    if (winner := _winner(session)) is None:
        return [f"{call} The game had no winner, so your call does not count."]
    return [f"{call} You were right, and win **{pays}**!" if winner == backing.side else f"{call} Not this time."]


def crowd_line(session: Session, *, nameless: bool) -> str:
    """Count each side's backers in one line of a phone's small print. The least backed are added up if need be."""
    if not session.attached[Backings]:
        return ""
    split = sorted(
        Counter(one.side for one in session.attached[Backings].values()).items(), key=lambda one: (-one[1], one[0])
    )
    names = short_names(side_names(session, nameless=nameless), max(_CROWD_NAME_WIDTH, _CROWD_NAMES_WIDTH / len(split)))
    for named in range(len(split), 0, -1):
        parts = [f"{names[side]} {count:,}" for side, count in split[:named]]
        if rest := sum(count for _, count in split[named:]):
            parts.append(f"others {rest:,}")
        line = f"🔮 Backers: {' · '.join(parts)}"
        if width_of(plain(line)) <= _SMALL_PRINT_WIDTH:
            break
    return line


def called_it(session: Session, *, nameless: bool = False) -> str:
    """Say who was first to back a finished game's winner, and how the crowd did. Empty if there is nothing to say."""
    if not session.attached[Backings] or (winner := _winner(session)) is None:
        return ""
    right = [one for one in session.attached[Backings].values() if one.side == winner]
    if not right:
        return "🔮 **Nobody called it.** Every backer chose another side."
    first = min(right, key=lambda one: (one.called_at, one.user_id))
    name = "A spectator" if nameless else escape(shorten(first.name, _NAME_WIDTH))
    line = f"🔮 **{name}** called it earliest, at {per_cent(first.chance)}"
    line += f", and wins {counted(points(first.chance), 'point')}." if session.calls_score else "."
    if (backers := len(session.attached[Backings])) == 1:
        return line
    return f"{line} {len(right):,} of {backers:,} backers {'was' if len(right) == 1 else 'were'} right."
