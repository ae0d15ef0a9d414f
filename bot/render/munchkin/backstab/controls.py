"""The controls for Backstab's moves that need no secret, each labelled with what it comes to."""

from collections.abc import Sequence

from msgspec import structs

from bot.content.text import LONGEST_NAME
from bot.games.munchkin.backstab import fight
from bot.games.munchkin.backstab.moves import moves_of, offer, prices_open
from bot.games.munchkin.backstab.state import PRICES, Price, View
from bot.render.cards import BLUE, GREEN, Button, Choice, Row, Select
from bot.render.look import Cast
from bot.render.munchkin.backstab.matchup import face_of
from bot.render.text import applicable, clip, counted, listed, plain, short_names

FOR_PRICE: dict[Price, str] = {
    "free": "for free",
    "coins": "for the coins",
    "gear": "for the gear",
    "level": "for a level",
}
_MOST_OFFER_BUTTONS = 2
_LINES_FOR_SEATS_AND_OFFERS = 7
_HELPER_WIDTH = 100


def open_moves(cast: Cast, view: View, asked: Sequence[int]) -> list[Row]:
    """Give the rows for these seats, with whatever none of them can do disabled. The last row is of buttons."""
    table, possible = view.table, {move for seat in asked for move in moves_of(view, seat)}
    if table.phase == "rivals":
        rows = _answers(cast, view, asked or table.waiting)
    elif table.phase == "merchant":
        rows = [_stall(cast, view, asked or table.waiting)]
    elif table.phase == "hero":
        rows = [*_offers(cast, view), _alone(view)]
    else:
        rows = [[Button("move:draw", "Draw", BLUE, "🎴")]]
    return [_limited(row, possible) for row in rows]


def to_win(view: View, helper: int | None = None, trick: str = "") -> str:
    return f"{fight.odds(view, helper, trick).chance:.0%}"


def _limited(row: Row, possible: set[str]) -> Row:
    if isinstance(row, Select):
        choices = [choice for choice in row.choices if choice.value in possible]
        return structs.replace(row, choices=choices or row.choices, disabled=not choices)
    return [structs.replace(one, disabled=one.action.removeprefix("move:") not in possible) for one in row]


def _answers(cast: Cast, view: View, rivals: Sequence[int]) -> list[Row]:
    others = [Button("move:heckle", f"Heckle · bet {view.content.heckle}", BLUE), Button("move:pass", "Pass")]
    if not any(prices_open(view, seat) for seat in rivals):
        return [others]
    if not view.content.loot:
        return [[Button("move:help", f"Help +{fight.aid(view)}", GREEN), *others]]
    return [Select("move", f"🤝 Help +{fight.aid(view)}: name your price", _prices(cast, view)), others]


def _prices(cast: Cast, view: View) -> list[Choice]:
    piece = view.table.gear
    pay: dict[Price, tuple[str, str]] = {
        "free": ("🤝", "just a trick"),
        "coins": ("💰", f"{counted(fight.monster_of(view).loot, 'coin')} and a trick"),
        "gear": (face_of(cast, piece), f"{clip(cast.card_label(piece), LONGEST_NAME)} and a trick"),
        "level": ("⭐", "one of the hero's new levels and a trick"),
    }
    risk = f"A loss costs you {fight.monster_of(view).damage} HP."
    return [
        Choice(offer(price), f"Help {FOR_PRICE[price]}", f"A win pays {pay[price][1]}. {risk}", pay[price][0])
        for price in PRICES
    ]


def _offers(cast: Cast, view: View) -> list[Row]:
    """Give a button for each offer of help, or one menu for many."""
    helpers = view.table.helpers
    # Each button takes a line of a phone, and the fullest table has room for only one.
    if len(helpers) > min(_MOST_OFFER_BUTTONS, _LINES_FOR_SEATS_AND_OFFERS - len(view.table.players)):
        choices = [
            Choice(f"team:{seat}", _terms(view, seat, clip(cast.names[seat], 60)), _kept(view, seat), "🤝")
            for seat in helpers
        ]
        best = max(helpers, key=lambda seat: fight.odds(view, seat).chance)
        return [Select("move", f"🤝 Take one of {len(helpers)} offers · up to {to_win(view, best)}", choices)]
    names = [plain(name) for name in short_names(cast.names, _HELPER_WIDTH)]
    buttons = [Button(f"move:team:{seat}", _terms(view, seat, clip(names[seat], 40)), GREEN, "🤝") for seat in helpers]
    return [buttons] if buttons else []


def _terms(view: View, helper: int, name: str) -> str:
    return f"{name} {FOR_PRICE[view.table.price(helper)]} · {to_win(view, helper)}"


def _kept(view: View, helper: int) -> str:
    share = fight.hero_share(view, view.table.price(helper))
    kept = applicable(
        (share.levels, counted(share.levels, "level")),
        (share.coins, counted(share.coins, "coin")),
        (share.gear, "the gear"),
    )
    return f"A win leaves you {listed(kept) or 'nothing'}."


def _alone(view: View) -> list[Button]:
    if fight.monster_of(view).boss:
        return [Button("move:fight", f"Fight the boss · {to_win(view)}", BLUE)]
    chance = fight.flee_chance(view)
    flight = f"{chance:.0%} safe" if chance else f"lose {fight.damage(view, view.table.hero, fleeing=True)} HP"
    return [Button("move:fight", f"Fight alone · {to_win(view)}", BLUE), Button("move:flee", f"Flee · {flight}")]


def _stall(cast: Cast, view: View, buyers: Sequence[int]) -> list[Button]:
    wares, loot = view.content.wares, view.content.loot
    gains = sorted({wares.force.gain * view.callings[seat].force for seat in buyers}) or [wares.force.gain]
    buttons = [
        Button("move:buy-force", f"+{listed(map(str, gains), 'or')} force · 💰{wares.force.price}", GREEN),
        Button("move:buy-trick", f"+{counted(wares.trick.gain, 'trick')} · 💰{wares.trick.price}", BLUE),
        Button("move:buy-potion", f"Revival potion · 💰{wares.potion.price}", BLUE),
        Button("move:pass", "Buy nothing"),
    ]
    if not loot:
        return buttons
    label = f"{view.content.gear[view.table.gear].slot.capitalize()} · 💰{loot.gear_price}"
    return [Button("move:buy-gear", label, GREEN, face_of(cast, view.table.gear)), *buttons]
