"""Backing a side: its part of a spectator's card, the crowd's line on the board, and who called it earliest."""

from collections import Counter
from collections.abc import Sequence

from bot.content.chances import winning_side
from bot.games.predictions import points
from bot.language import later, number, tr, trn
from bot.render.cards import BLUE, Button, Card, Choice, Row, Select
from bot.render.look import look_of
from bot.render.sides import side_names
from bot.render.text import clip, escape, per_cent, plain, short_names, shorten, width_of
from bot.sessions.session import Session
from cogs.league.backings import Backing, Backings
from cogs.watch.cards.coverage import CLOSING_CHANCE, Coverage

OVER = later("Too late: that game is over.")
OWN_GAME = later("Players cannot back their own game.")
_UNSCORED = later("-# Calls score only if two members play a standard, rated game.")
_FOR_FUN = later("Scores nothing: that takes two members in a standard, rated game.")
_NAME_WIDTH, _CROWD_NAME_WIDTH, _CROWD_NAMES_WIDTH = 130, 70, 170
_SMALL_PRINT_WIDTH = 300


def closed_notice() -> str:
    return tr("Calls closed when a side passed {chance}.", chance=per_cent(CLOSING_CHANCE))


def backing_section(session: Session, coverage: Coverage, user_id: int) -> tuple[list[str], list[Row]]:
    """Return the lines and controls of a member's card: the offer, their call, or why they can make none."""
    if backing := session.attached[Backings].get(user_id):
        return _own_call(session, backing, over=coverage.over), []
    if not session.live:
        return [], []
    if session.was_seated(user_id):
        return [f"-# {tr(OWN_GAME)}"], []
    if coverage.closed:
        return [f"🔮 {closed_notice()}"], []
    return [], [[Button(f"back-which:{session.id}", tr("Back a side"), BLUE, emoji="🔮")]]


def offer_card(session: Session, coverage: Coverage, user_id: int) -> Card:
    """Return the menu of sides, or why the member can back none. It is never redrawn, which would close the menu."""
    lines, offered = backing_section(session, coverage, user_id)
    if not offered:
        return Card(content="\n".join(lines) or tr(OVER))
    text = tr("The game goes on while you choose. A call counts at the side's chance when you make it.")
    return Card(text=text, colour=look_of(session.mode).colour, rows=[_offer(session, coverage.point.chances)])


def _offer(session: Session, chances: Sequence[float]) -> Select:
    """List the sides that can still win."""
    choices = []
    for side, name in enumerate(side_names(session)):
        if chance := chances[side]:
            pays = (
                trn("Wins {count} point if right.", "Wins {count} points if right.", points(chance))
                if session.calls_score
                else tr(_FOR_FUN)
            )
            choices.append(
                Choice(str(side), f"{clip(name, 80)} · {per_cent(chance)}", tr("{pays} A call is final.", pays=pays))
            )
    return Select(f"back:{session.id}", tr("🔮 Back a side to win"), choices)


def _winner(session: Session) -> int | None:
    return winning_side(session.game) if session.game and session.status == "finished" else None


def _own_call(session: Session, backing: Backing, *, over: bool) -> list[str]:
    name = short_names(side_names(session), _NAME_WIDTH)[backing.side]
    call = tr("🔮 You backed **{name}** at {chance}.", name=name, chance=per_cent(backing.chance))
    if not session.calls_score:
        return [call, tr(_UNSCORED)]
    if not over:
        return [
            trn(
                "🔮 You backed **{name}** at {chance}, to win **{count} point**.",
                "🔮 You backed **{name}** at {chance}, to win **{count} points**.",
                points(backing.chance),
                name=name,
                chance=per_cent(backing.chance),
            )
        ]
    if (winner := _winner(session)) is None:
        return [tr("{call} The game had no winner, so your call does not count.", call=call)]
    return [
        trn(
            "{call} You were right, and win **{count} point**!",
            "{call} You were right, and win **{count} points**!",
            points(backing.chance),
            call=call,
        )
        if winner == backing.side
        else tr("{call} Not this time.", call=call)
    ]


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
            parts.append(tr("others {rest}", rest=number(rest)))
        line = tr("🔮 Backers: {join}", join=" · ".join(parts))
        if width_of(plain(line)) <= _SMALL_PRINT_WIDTH:
            break
    return line


def called_it(session: Session, *, nameless: bool = False) -> str:
    """Say who was first to back a finished game's winner, and how the crowd did. Empty if there is nothing to say."""
    if not session.attached[Backings] or (winner := _winner(session)) is None:
        return ""
    right = [one for one in session.attached[Backings].values() if one.side == winner]
    if not right:
        return tr("🔮 **Nobody called it.** Every backer chose another side.")
    first = min(right, key=lambda one: (one.called_at, one.user_id))
    name = tr("A spectator") if nameless else escape(shorten(first.name, _NAME_WIDTH))
    if session.calls_score:
        line = trn(
            "🔮 **{name}** called it earliest, at {chance}, and wins {count} point.",
            "🔮 **{name}** called it earliest, at {chance}, and wins {count} points.",
            points(first.chance),
            name=name,
            chance=per_cent(first.chance),
        )
    else:
        line = tr("🔮 **{name}** called it earliest, at {chance}.", name=name, chance=per_cent(first.chance))
    if (backers := len(session.attached[Backings])) == 1:
        return line
    return (
        line
        + " "
        + trn(
            "{count} of {backers} backers was right.",
            "{count} of {backers} backers were right.",
            len(right),
            backers=number(backers),
        )
    )
