"""A bot's move: from version 2 on, the one that it values most."""

from collections.abc import Sequence

from bot.games.dice import Dice
from bot.games.munchkin.backstab.state import View
from bot.games.munchkin.backstab.tactics import haggle, plain
from bot.games.munchkin.backstab.tactics.door import Doors
from bot.games.munchkin.backstab.tactics.rival import Rival
from bot.games.munchkin.backstab.tactics.worth import Worth


def choose(view: View, seat: int, legal: Sequence[str], dice: Dice) -> str:
    if not view.content.loot:
        return plain.choose(view, seat, legal, dice)
    if view.table.phase == "merchant":
        return max(legal, key=Worth(view, seat).purchase)
    if view.table.phase == "rivals":
        return Rival(view, seat, dice).choose(legal)
    if view.table.phase == "draw":
        return max(legal, key=Doors(view).value)
    if view.table.phase == "counter":
        return haggle.reply(view, seat, dice)
    # Shuffled, because always taking the first of equal helpers would favour the early seats.
    return haggle.best_plan(view, dice.shuffled(legal))
