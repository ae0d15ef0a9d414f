"""The controls for Backstab's moves that need no secret, each labelled with what it comes to."""

from collections.abc import Sequence

from msgspec import structs

from bot.games.munchkin.backstab.moves import moves_of
from bot.games.munchkin.backstab.state import View
from bot.render.cards import BLUE, GREEN, Button, Choice, Row, Select
from bot.render.look import Cast
from bot.render.munchkin.backstab import odds
from bot.render.text import clip, counted, listed


def open_moves(cast: Cast, view: View, asked: Sequence[int]) -> list[Row]:
    """Give the rows for these seats, with whatever none of them can do disabled."""
    table, content = view.table, view.content
    if table.phase == "rivals":
        buttons = [
            Button("move:help", f"Help +{content.help}", GREEN),
            Button("move:heckle", f"Heckle · bet {content.heckle}", BLUE),
            Button("move:pass", "Pass"),
        ]
    elif table.phase == "merchant":
        buttons = _stall(view, asked or table.waiting)
    elif table.phase == "hero":
        buttons = [
            Button("move:fight", f"Fight alone · {odds.to_win(view, helped=False)}", BLUE),
            Button("move:flee", f"Flee · {odds.to_escape(view)} safe"),
        ]
    else:
        buttons = [Button("move:draw", "Draw", BLUE, "🎴")]
    possible = {f"move:{move}" for seat in asked for move in moves_of(view, seat)}
    row = [structs.replace(one, disabled=one.action not in possible) for one in buttons]
    return [_offers(cast, view, disabled=not asked), row] if table.helpers else [row]


def _offers(cast: Cast, view: View, *, disabled: bool) -> Row:
    """Give one row however many offer help: a button for one helper, and a menu for more."""
    helpers, chance = view.table.helpers, odds.to_win(view, helped=True)
    if len(helpers) == 1:
        label = f"Fight with {clip(cast.names[helpers[0]], 12)} · {chance}"
        return [Button(f"move:team:{helpers[0]}", label, GREEN, disabled=disabled)]
    terms = f"{chance} to win, if they are true. They take the coins."
    choices = [Choice(f"team:{seat}", f"Fight with {clip(cast.names[seat], 60)}", terms, "🤝") for seat in helpers]
    return Select("move", f"🤝 Fight with a helper · {chance}", choices, disabled)


def _stall(view: View, buyers: Sequence[int]) -> list[Button]:
    wares = view.content.wares
    gains = sorted({wares.force.gain * view.callings[seat].force for seat in buyers})
    return [
        Button("move:buy-force", f"+{listed(map(str, gains), 'or')} force · 💰{wares.force.price}", GREEN),
        Button("move:buy-trick", f"+{counted(wares.trick.gain, 'trick')} · 💰{wares.trick.price}", BLUE),
        Button("move:buy-potion", f"Revival potion · 💰{wares.potion.price}", BLUE),
        Button("move:pass", "Buy nothing"),
    ]
