"""The controls for Backstab's moves that need no secret, each labelled with what it comes to.

A figure is given only if it is the same for every reader who could make the move. My hand has a single reader.
"""

from collections.abc import Iterable, Sequence

from msgspec import structs

from bot.content.text import LONGEST_NAME
from bot.games.munchkin.backstab import doors, fight
from bot.games.munchkin.backstab.moves import moves_of, offer, prices_open
from bot.games.munchkin.backstab.state import PRICES, CounterOffer, Price, View
from bot.language import later, tr, trc, trn
from bot.render.cards import BLUE, GREEN, Button, Choice, Row, Select
from bot.render.look import Cast
from bot.render.munchkin.backstab.effects import SLOT_LABELS, blow_text
from bot.render.munchkin.backstab.matchup import face_of, headline
from bot.render.munchkin.backstab.offers import FOR_PRICE, to_win
from bot.render.munchkin.standings import headline_name
from bot.render.text import clip, escape, per_cent

_GHOST = later("A loss makes you a ghost.")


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
        rows = [[Button("move:draw", trc("verb", "Draw"), BLUE, "🎴")]]
    return [_limited(row, possible) for row in rows]


def helpers_risk(view: View, seat: int) -> str:
    """Say what a lost fight would do to this seat as its helper."""
    player, damage = view.table.players[seat], fight.damage(view, seat)
    if damage < player.hp:
        return tr("A loss costs you {damage} HP.", damage=damage)
    return tr("A loss uses up your potion.") if player.potion else tr(_GHOST)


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
    heckle = tr("Heckle · bet {bet}", bet=bet) if covered else tr("Heckle · win {bet}", bet=bet)
    others = [Button("move:heckle", heckle, BLUE), Button("move:pass", tr("Pass"))]
    if not (helpers := [seat for seat in rivals if prices_open(view, seat)]):
        return [others]
    label = _agreed((tr("Help +{aid}", aid=fight.aid(view, seat)) for seat in helpers), tr("Help"))
    if not view.content.loot:
        return [[Button("move:help", label, GREEN), *others]]
    return [Select("move", tr("🤝 {label}: name your price", label=label), _prices(cast, view, helpers)), others]


def _pay(cast: Cast, view: View, helpers: Sequence[int]) -> dict[Price, tuple[str, str]]:
    """Return each price's sign, and what a win pays at it."""
    piece, purses = view.table.gear, (fight.helper_share(view, seat, "coins").coins for seat in helpers)
    coins = _agreed((trn("{count} coin", "{count} coins", purse) for purse in purses), tr("the coins"))
    return {
        "free": ("🤝", tr("just a trick")),
        "coins": ("💰", tr("{coins} and a trick", coins=coins)),
        "gear": (face_of(cast, piece), tr("{card} and a trick", card=clip(cast.card_label(piece), LONGEST_NAME))),
        "level": ("⭐", tr("one of the hero's new levels and a trick")),
    }


def _prices(cast: Cast, view: View, helpers: Sequence[int]) -> list[Choice]:
    pay = _pay(cast, view, helpers)
    risks = [helpers_risk(view, seat) for seat in helpers]
    risk = _agreed(
        risks, tr("A loss hurts, and may make you a ghost.") if tr(_GHOST) in risks else tr("A loss hurts you too.")
    )
    return [
        Choice(
            offer(price),
            tr("Help {for_price}", for_price=tr(FOR_PRICE[price])),
            tr("A win pays {pay}. {risk}", pay=pay[price][1], risk=risk),
            pay[price][0],
        )
        for price in PRICES
    ]


def _doors(view: View) -> list[Button]:
    chance = to_win(doors.open_door(view))
    label = (
        tr("Face the boss · {chance}", chance=chance)
        if doors.at_boss(view, view.table.hero)
        else tr("Open door · {chance} alone", chance=chance)
    )
    return [Button(f"move:{doors.OPEN}", label, GREEN), Button(f"move:{doors.HIDDEN}", tr("Hidden door"), BLUE)]


def _reply(view: View, counter: CounterOffer) -> list[Button]:
    coins = trn("{count} coin", "{count} coins", fight.helper_share(view, counter.helper, "coins").coins)
    label = (
        tr("Accept for {coins}", coins=coins)
        if counter.price == "coins"
        else tr("Accept {for_price}", for_price=tr(FOR_PRICE[counter.price]))
    )
    return [Button("move:accept", label, GREEN), Button("move:refuse", tr("Refuse"))]


def haggle(cast: Cast, view: View, counter: CounterOffer) -> list[str]:
    """Put a counter-offer to its bidder: the price, the chance together, and what a win and a loss would bring."""
    table, helper = view.table, counter.helper
    hero, bidder = headline_name(cast, table.hero), headline_name(cast, helper)
    pay = escape(_pay(cast, view, [helper])[counter.price][1])
    return [
        headline(cast, view)[0],
        tr(
            "**{hero}** asks **{bidder}** to help **{for_price}**, not {for_price2}.",
            hero=hero,
            bidder=bidder,
            for_price=tr(FOR_PRICE[counter.price]),
            for_price2=tr(FOR_PRICE[table.price(helper)]),
        ),
        tr(
            "-# **Accept:** roll now at {chance}. A win pays {pay}. {risk}",
            chance=to_win(view, helper),
            pay=pay,
            risk=helpers_risk(view, helper),
        ),
        tr("-# **Refuse:** the offer is withdrawn."),
    ]


def _alone(view: View) -> list[Button]:
    odds = to_win(view)
    attack = Button(
        "move:fight",
        tr("Fight the boss · {odds}", odds=odds)
        if fight.monster_of(view).boss
        else tr("Fight alone · {odds}", odds=odds),
        BLUE,
    )
    if not fight.may_flee(view):
        return [attack]
    chance, hero = fight.flee_chance(view), view.table.hero
    blow = blow_text(view.table.players[hero], fight.damage(view, hero, fleeing=True))
    label = tr("Flee · {chance} safe", chance=per_cent(chance)) if chance else tr("Flee · lose {blow}", blow=blow)
    return [attack, Button("move:flee", label)]


def _stall(cast: Cast, view: View, readers: Sequence[int]) -> list[Button]:
    wares, loot = view.content.wares, view.content.loot
    buyers = [seat for seat in readers if "buy-force" in moves_of(view, seat)] or readers
    force = _agreed(
        (tr("+{force_for} force", force_for=wares.force_for(view.callings[seat])) for seat in buyers), tr("More force")
    )
    buttons = [
        Button("move:buy-force", f"{force} · 💰{wares.force.price}", GREEN),
        Button(
            "move:buy-trick",
            f"+{trn('{count} trick', '{count} tricks', wares.trick.gain)} · 💰{wares.trick.price}",
            BLUE,
        ),
        Button("move:buy-potion", tr("Revival potion · 💰{price}", price=wares.potion.price), BLUE),
        Button("move:pass", tr("Buy nothing")),
    ]
    if not loot:
        return buttons
    label = f"{tr(SLOT_LABELS[view.content.gear[view.table.gear].slot])} · 💰{loot.gear_price}"
    return [Button("move:buy-gear", label, GREEN, face_of(cast, view.table.gear)), *buttons]
