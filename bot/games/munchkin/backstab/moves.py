"""The moves that a seat's view allows, and how they are spelt."""

from typing import NamedTuple, cast

from bot.games.munchkin.backstab.doors import HIDDEN, OPEN
from bot.games.munchkin.backstab.fight import may_flee, monster_of
from bot.games.munchkin.backstab.gear import would_wear
from bot.games.munchkin.backstab.state import PRICES, Price, View
from bot.language import tr


class Plan(NamedTuple):
    """The hero's move: `fight`, `flee`, `team:SEAT` or `counter:SEAT:PRICE`, with `:TRICK` after it to add one."""

    flees: bool
    helper: int | None
    trick: str
    counter: Price | None = None


def plan_of(move: str) -> Plan:
    verb, *words = move.split(":")
    helper = int(words.pop(0)) if verb in ("team", "counter") else None
    counter = cast("Price", words.pop(0)) if verb == "counter" else None
    return Plan(verb == "flee", helper, words[0] if words else "", counter)


class Answer(NamedTuple):
    """A rival's move: `help`, `heckle`, `pass` or `lay:TRICK`. Help, true or false, may have `:PRICE` after it."""

    verb: str
    trick: str
    price: Price


def answer_of(move: str) -> Answer:
    verb, *words = move.split(":")
    trick = words.pop(0) if verb == "lay" else ""
    return Answer(verb, trick, next((price for price in PRICES if price in words), "coins"))


def offer(price: Price, trick: str = "") -> str:
    """Spell an offer of help, or with a betraying trick a false one. The price that goes unsaid is the coins."""
    move = f"lay:{trick}" if trick else "help"
    return move if price == "coins" else f"{move}:{price}"


def prices_open(view: View, seat: int) -> list[Price]:
    """List the prices at which a rival may offer help in this fight."""
    content, player = view.content, view.table.players[seat]
    if not player.hp or monster_of(view).boss:
        return []
    if not content.loot:
        return ["coins"]
    return [price for price in PRICES if price != "level" or player.level < content.goal - 1]


def counter_prices(view: View, helper: int) -> list[Price]:
    """List the prices that the hero may name to a bidder, highest first: any below the bid, once a fight."""
    if not view.content.doors or view.table.counter:
        return []
    return list(reversed(PRICES[: PRICES.index(view.table.price(helper))]))


def affordable(view: View, seat: int) -> list[str]:
    """List what a seat can buy from the Merchant."""
    content, player, piece = view.content, view.table.players[seat], view.table.gear
    prices = {"buy-force": content.wares.force.price, "buy-trick": content.wares.trick.price}
    if not player.potion:
        prices["buy-potion"] = content.wares.potion.price
    if content.loot and would_wear(content, view.classes[seat], player, piece):
        prices["buy-gear"] = content.loot.gear_price
    return [move for move, price in prices.items() if price <= player.coins]


def moves_of(view: View, seat: int) -> list[str]:
    match view.table.phase:
        case "draw":
            return [OPEN, HIDDEN] if view.content.doors else ["draw"]
        case "counter":
            return ["accept", "refuse"]
        case "merchant":
            return [*affordable(view, seat), "pass"]
        case "rivals":
            return _answers(view, seat)
    return _plans(view)


def objection_to(view: View, seat: int, move: str) -> str | None:
    """Say why a seat that is being asked may not make a move that the board offers to others."""
    phase, player = view.table.phase, view.table.players[seat]
    if phase == "rivals" and move in map(offer, PRICES):
        if monster_of(view).boss:
            return tr("Nobody can help against the boss. You can still heckle, lay a trick or pass.")
        if not player.hp:
            return tr("A ghost cannot help. You can still heckle, lay a trick or pass.")
        if view.content.loot:
            return tr("Only the boss gives the last level. Ask another price.")
    if phase == "hero" and move == "flee":
        return tr("Nobody flees from the boss.")
    if phase == "hero" and move.startswith("counter:") and view.table.counter:
        return tr("You have made your one counter-offer of this fight. Take an offer, fight alone or flee.")
    if phase == "merchant" and move.startswith("buy-"):
        piece = view.table.gear
        if move == "buy-potion" and player.potion:
            return tr("You already carry a potion. Buy something else, or pass.")
        if move == "buy-gear" and piece and not would_wear(view.content, view.classes[seat], player, piece):
            return tr("That piece is no better than the one you wear. Buy something else, or pass.")
        return tr("You have too few coins for that. Buy something else, or pass.")
    return None


def exclusion_of(view: View, seat: int) -> str | None:
    """Say why a seat is not being asked, from its own view, where there is more to it than whose turn it is."""
    phase = view.table.phase
    if phase == "hero":
        return tr("The rivals' window has closed, and the hero is choosing.")
    if phase == "counter":
        if seat == view.table.hero:
            return tr("You have made your counter-offer, and must wait for the answer.")
        return tr("Only the bidder who got the counter-offer is asked.")
    if phase not in ("rivals", "merchant"):
        return None
    if view.answer:
        return tr("You have already chosen, and cannot change your mind.")
    if phase == "merchant":
        return tr("You have too few coins for anything that the Merchant could sell you.")
    if seat == view.table.hero:
        return tr("This is your own fight, so you choose after your rivals.")
    return tr("Only the hero's two neighbours are asked in this fight.")


def _answers(view: View, seat: int) -> list[str]:
    prices = prices_open(view, seat)
    moves = [*map(offer, prices), "heckle", "pass"]
    for name in dict.fromkeys(view.hand):
        trick = view.content.tricks[name]
        if trick.effect == "betray":
            moves += [offer(price, name) for price in prices]
        elif not trick.own:
            moves.append(f"lay:{name}")
    return moves


def _plans(view: View) -> list[str]:
    fights = ["fight", *(f"team:{helper}" for helper in view.table.helpers)]
    fights += [f"counter:{helper}:{price}" for helper in view.table.helpers for price in counter_prices(view, helper)]
    flights = ["flee"] if may_flee(view) else []
    moves = fights + flights
    for name in dict.fromkeys(view.hand):
        if (trick := view.content.tricks[name]).own:
            moves += [f"{move}:{name}" for move in (flights if trick.effect == "escape" else fights)]
    return moves
