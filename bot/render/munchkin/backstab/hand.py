"""My hand: the private card that holds a seat's tricks, and every move that the seat can make."""

from collections.abc import Sequence

from bot.games.munchkin.backstab.moves import plan_of
from bot.games.munchkin.backstab.state import View
from bot.render.cards import BLUE, Button, Choice, Row, Select
from bot.render.look import Cast, Panel
from bot.render.munchkin.backstab import guide, odds
from bot.render.munchkin.backstab.controls import open_moves
from bot.render.munchkin.backstab.table import matchup
from bot.render.munchkin.shared import icon
from bot.render.text import applicable, clip, counted, escape, listed

_ANSWERS = {
    "help": "You offer help.",
    "heckle": "You heckle.",
    "pass": "You pass.",
    "buy-force": "You buy force.",
    "buy-trick": "You buy a trick.",
    "buy-potion": "You buy a potion.",
}


def hand(cast: Cast, view: View, seat: int, legal: Sequence[str]) -> Panel:
    content, player = view.content, view.table.players[seat]
    held = [f"{len(view.hand)} of {counted(content.most_tricks, 'trick')}", counted(player.coins, "coin")]
    footer = f"You hold {listed([*held, *applicable((player.potion, 'a potion'))])}."
    if len(view.hand) == content.most_tricks:
        footer += f" A new trick pushes out {view.hand[0]}."
    blocks = [_moment(cast, view, legal), _tricks(view, seat, own=False), _tricks(view, seat, own=True)]
    text = "\n\n".join("\n".join(lines) for lines in blocks if lines)
    return Panel(text=text or "Your sleeves are empty.", rows=_moves(cast, view, seat, legal), footer=footer)


def _moment(cast: Cast, view: View, legal: Sequence[str]) -> list[str]:
    if view.answer:
        answer = _ANSWERS.get(view.answer) or f"You lay {view.answer.removeprefix('lay:')}."
        return [f"✅ {answer}"]
    if not legal or view.table.phase == "draw":
        return []
    if view.table.phase == "merchant":
        return guide.stall(view.content)
    return matchup(view, escape(cast.names[view.table.hero]))


def _tricks(view: View, seat: int, *, own: bool) -> list[str]:
    tricks = view.content.tricks
    lines = [
        f"{icon(name)} **{name}**: {guide.effect_of(tricks[name], view.callings[seat])}"
        for name in view.hand
        if tricks[name].own == own
    ]
    return ["-# For your own fight" if own else "-# For a rival's fight", *lines] if lines else []


def _moves(cast: Cast, view: View, seat: int, legal: Sequence[str]) -> list[Row]:
    rows: list[Row] = []
    if lays := [move.removeprefix("lay:") for move in legal if move.startswith("lay:")]:
        rows.append([Button(f"move:lay:{trick}", f"Lay {trick}", BLUE, "🎭") for trick in lays])
    if view.table.phase == "hero" and (plans := [_plan(cast, view, move) for move in legal if plan_of(move).trick]):
        rows.append(Select("move", "Use a trick", plans))
    return rows + open_moves(cast, view, [seat]) if legal else rows


def _plan(cast: Cast, view: View, move: str) -> Choice:
    plan = plan_of(move)
    effect = guide.effect_of(view.content.tricks[plan.trick], view.callings[view.table.hero])
    if plan.flees:
        return Choice(move, f"{plan.trick}: flee", effect)
    deed = "fight alone" if plan.helper is None else f"fight with {clip(cast.names[plan.helper], 32)}"
    chance = odds.to_win(view, helped=plan.helper is not None, trick=plan.trick)
    return Choice(move, f"{plan.trick}: {deed} · {chance}", effect)
