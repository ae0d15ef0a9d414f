"""Fights that have not begun, as views that the functions of `fight` can weigh."""

from msgspec.structs import replace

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
