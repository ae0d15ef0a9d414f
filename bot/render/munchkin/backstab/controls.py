"""The controls for Backstab's moves that need no secret, each labelled with what it comes to.

A figure is given only if it is the same for every reader who could make the move. My hand has a single reader.
"""

from collections.abc import Iterable, Sequence

from msgspec import structs

from bot.content.text import LONGEST_NAME
from bot.games.munchkin.backstab import doors, fight
from bot.games.munchkin.backstab.moves import moves_of, offer, prices_open
from bot.games.munchkin.backstab.state import PRICES, CounterOffer, Price, View
from bot.render.cards import BLUE, GREEN, Button, Choice, Row, Select
from bot.render.look import Cast
from bot.render.munchkin.backstab.effects import blow_text
from bot.render.munchkin.backstab.matchup import face_of, headline
from bot.render.munchkin.backstab.offers import FOR_PRICE, to_win
from bot.render.munchkin.standings import headline_name
from bot.render.text import clip, counted, escape

_GHOST = "A loss makes you a ghost."


def open_moves(
    cast: Cast, view: View, asked: Sequence[int], readers: Sequence[int], offers: Sequence[Row]
) -> list[Row]:
    """Return the rows, worded for the `readers`, with whatever nobody `asked` can do disabled. The last has buttons."""
    table, possible = view.table, {move for seat in asked for move in moves_of(view, seat)}
    if table.phase == "rivals":
        rows = _answers(cast, view, readers)
    elif table.phase == "merchant":
        rows = [_stall(cast, view, readers)]
    elif table.phase == "hero":
        rows = [*offers, _alone(view)]
    elif table.counter:
        rows = [_reply(view, table.counter)]
    elif view.content.doors:
        rows = [_doors(view)]
    else:
        rows = [[Button("move:draw", "Draw", BLUE, "🎴")]]
    return [_limited(row, possible) for row in rows]


def helpers_risk(view: View, seat: int) -> str:
    """Say what a lost fight would do to this seat as its helper."""
    player, damage = view.table.players[seat], fight.damage(view, seat)
    if damage < player.hp:
        return f"A loss costs you {damage} HP."
    return "A loss uses up your potion." if player.potion else _GHOST


def _limited(row: Row, possible: set[str]) -> Row:
    if isinstance(row, Select):
        choices = [choice for choice in row.choices if choice.value in possible]
        return structs.replace(row, choices=choices or row.choices, disabled=not choices)
    return [structs.replace(one, disabled=one.action.removeprefix("move:") not in possible) for one in row]


def _agreed(wordings: Iterable[str], otherwise: str) -> str:
    """Return the wording that holds for every reader, or else one that has no figure."""
    distinct = set(wordings)
    return distinct.pop() if len(distinct) == 1 else otherwise


def _answers(cast: Cast, view: View, rivals: Sequence[int]) -> list[Row]:
    bet = view.content.heckle
    # A heckler who is short of coins wins the whole bet, and risks only what they have.
    covered = all(view.table.players[seat].coins >= bet for seat in rivals)
    heckle = f"Heckle · bet {bet}" if covered else f"Heckle · win {bet}"
    others = [Button("move:heckle", heckle, BLUE), Button("move:pass", "Pass")]
    if not (helpers := [seat for seat in rivals if prices_open(view, seat)]):
        return [others]
    label = _agreed((f"Help +{fight.aid(view, seat)}" for seat in helpers), "Help")
    if not view.content.loot:
        return [[Button("move:help", label, GREEN), *others]]
    return [Select("move", f"🤝 {label}: name your price", _prices(cast, view, helpers)), others]


def _pay(cast: Cast, view: View, helpers: Sequence[int]) -> dict[Price, tuple[str, str]]:
    """Return each price's sign, and what a win pays at it."""
    piece, purses = view.table.gear, (fight.helper_share(view, seat, "coins").coins for seat in helpers)
    coins = _agreed((counted(purse, "coin") for purse in purses), "the coins")
    return {
        "free": ("🤝", "just a trick"),
        "coins": ("💰", f"{coins} and a trick"),
        "gear": (face_of(cast, piece), f"{clip(cast.card_label(piece), LONGEST_NAME)} and a trick"),
        "level": ("⭐", "one of the hero's new levels and a trick"),
    }


def _prices(cast: Cast, view: View, helpers: Sequence[int]) -> list[Choice]:
    pay = _pay(cast, view, helpers)
    risks = [helpers_risk(view, seat) for seat in helpers]
    risk = _agreed(risks, "A loss hurts, and may make you a ghost." if _GHOST in risks else "A loss hurts you too.")
    return [
        Choice(offer(price), f"Help {FOR_PRICE[price]}", f"A win pays {pay[price][1]}. {risk}", pay[price][0])
        for price in PRICES
    ]


def _doors(view: View) -> list[Button]:
    chance = to_win(doors.open_door(view))
    label = f"Face the boss · {chance}" if doors.at_boss(view, view.table.hero) else f"Open door · {chance} alone"
    return [Button(f"move:{doors.OPEN}", label, GREEN), Button(f"move:{doors.HIDDEN}", "Hidden door", BLUE)]


def _reply(view: View, counter: CounterOffer) -> list[Button]:
    coins = counted(fight.helper_share(view, counter.helper, "coins").coins, "coin")
    label = f"Accept for {coins}" if counter.price == "coins" else f"Accept {FOR_PRICE[counter.price]}"
    return [Button("move:accept", label, GREEN), Button("move:refuse", "Refuse")]


def haggle(cast: Cast, view: View, counter: CounterOffer) -> list[str]:
    """Put a counter-offer to its bidder: the price, the chance together, and what a win and a loss would bring."""
    table, helper = view.table, counter.helper
    hero, bidder = headline_name(cast, table.hero), headline_name(cast, helper)
    pay = escape(_pay(cast, view, [helper])[counter.price][1])
    return [
        headline(cast, view)[0],
        f"**{hero}** asks **{bidder}** to help **{FOR_PRICE[counter.price]}**, not {FOR_PRICE[table.price(helper)]}.",
        f"-# **Accept:** roll now at {to_win(view, helper)}. A win pays {pay}. {helpers_risk(view, helper)}",
        "-# **Refuse:** the offer is withdrawn.",
    ]


def _alone(view: View) -> list[Button]:
    deed = "Fight the boss" if fight.monster_of(view).boss else "Fight alone"
    attack = Button("move:fight", f"{deed} · {to_win(view)}", BLUE)
    if not fight.may_flee(view):
        return [attack]
    chance, hero = fight.flee_chance(view), view.table.hero
    blow = blow_text(view.table.players[hero], fight.damage(view, hero, fleeing=True))
    flight = f"{chance:.0%} safe" if chance else f"lose {blow}"
    return [attack, Button("move:flee", f"Flee · {flight}")]


def _stall(cast: Cast, view: View, readers: Sequence[int]) -> list[Button]:
    wares, loot = view.content.wares, view.content.loot
    buyers = [seat for seat in readers if "buy-force" in moves_of(view, seat)] or readers
    force = _agreed((f"+{wares.force_for(view.callings[seat])} force" for seat in buyers), "More force")
    buttons = [
        Button("move:buy-force", f"{force} · 💰{wares.force.price}", GREEN),
        Button("move:buy-trick", f"+{counted(wares.trick.gain, 'trick')} · 💰{wares.trick.price}", BLUE),
        Button("move:buy-potion", f"Revival potion · 💰{wares.potion.price}", BLUE),
        Button("move:pass", "Buy nothing"),
    ]
    if not loot:
        return buttons
    label = f"{view.content.gear[view.table.gear].slot.capitalize()} · 💰{loot.gear_price}"
    return [Button("move:buy-gear", label, GREEN, face_of(cast, view.table.gear)), *buttons]
