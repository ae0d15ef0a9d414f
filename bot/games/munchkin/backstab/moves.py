"""The moves that a seat's view allows, and how the hero's are spelt."""

from typing import NamedTuple

from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.state import Player, View


class Plan(NamedTuple):
    """The hero's move: `fight`, `flee` or `team:SEAT`, with `:TRICK` after it to add one."""

    flees: bool
    helper: int | None
    trick: str


def plan_of(move: str) -> Plan:
    verb, *words = move.split(":")
    helper = int(words.pop(0)) if verb == "team" else None
    return Plan(verb == "flee", helper, words[0] if words else "")


def affordable(content: Content, player: Player) -> list[str]:
    wares = {"buy-force": content.wares.force, "buy-trick": content.wares.trick}
    if not player.potion:
        wares["buy-potion"] = content.wares.potion
    return [move for move, ware in wares.items() if ware.price <= player.coins]


def moves_of(view: View, seat: int) -> list[str]:
    table, player = view.table, view.table.players[seat]
    if table.phase == "draw":
        return ["draw"]
    if table.phase == "merchant":
        return [*affordable(view.content, player), "pass"]
    hand = {name: view.content.tricks[name] for name in view.hand}
    if table.phase == "rivals":
        tricks = [name for name, trick in hand.items() if not trick.own and (player.hp or trick.effect != "betray")]
        return ["help"] * bool(player.hp) + ["heckle", "pass", *(f"lay:{name}" for name in tricks)]
    fights = ["fight", *(f"team:{helper}" for helper in table.helpers)]
    moves = [*fights, "flee"]
    for name, trick in hand.items():
        if trick.own:
            moves += [f"{move}:{name}" for move in (["flee"] if trick.effect == "escape" else fights)]
    return moves
