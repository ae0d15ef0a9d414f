"""The doors: the fights behind them, as views that the functions of `fight` can weigh, and going through one."""

from msgspec.structs import replace

from bot.games.munchkin.backstab import fight
from bot.games.munchkin.backstab.events import DoorChosen
from bot.games.munchkin.backstab.piles import Piles
from bot.games.munchkin.backstab.state import View

OPEN, HIDDEN = "door:open", "door:hidden"


def at_boss(view: View, seat: int) -> bool:
    """Return whether a seat is one level from the goal, which only the boss gives."""
    return bool(view.content.loot) and view.table.players[seat].level == view.content.goal - 1


def facing(view: View, seat: int, card: str, gear: str = "") -> View:
    """Return the view as if a seat had just met this monster, before any rival has answered."""
    return replace(view, table=replace(view.table, hero=seat, card=card, gear=gear, helpers=[], jeerers=[], prices={}))


def boss_fight(view: View, seat: int) -> View:
    return facing(view, seat, view.table.boss)


def open_door(view: View) -> View:
    """Return the fight behind the hero's open door: the face-up monster, or at the last level the boss."""
    table = view.table
    if at_boss(view, table.hero):
        return boss_fight(view, table.hero)
    return facing(view, table.hero, table.open_card, table.open_gear)


def note_choice(view: View, *, opened: bool) -> DoorChosen:
    """Record on the table what the hero's choice means for the boss and the face-up monster."""
    table, shown, boss = view.table, open_door(view), at_boss(view, view.table.hero)
    table.tiring = boss
    if not (opened or boss or table.hero in table.dodgers):
        table.dodgers.append(table.hero)
    dodgers = [] if boss else list(table.dodgers)
    return DoorChosen(table.hero, opened, shown.table.card, shown.table.gear, fight.odds(shown).least_roll, dodgers)


def reveal(view: View, piles: Piles, door: str) -> None:
    """Put the card behind a door on the table. Before version 3 the only door is `draw`."""
    table = view.table
    if at_boss(view, table.hero) and door != HIDDEN:
        table.card = table.boss
    elif door == OPEN:
        table.card, table.gear = table.open_card, table.open_gear
        table.open_card, table.open_gear = piles.monster_with_gear()
        table.dodgers = []
    else:
        table.card, table.gear = piles.hidden()
