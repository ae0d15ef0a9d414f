"""The hero's chances, from public facts and the hero's own trick. Rivals' tricks are unknown, so they are left out."""

from bot.games.munchkin.backstab.state import View


def least_roll(view: View, *, helped: bool, bonus: int = 0) -> int:
    """Give the lowest roll that wins: 1 if any does, and 7 if none."""
    table, content = view.table, view.content
    attack = table.players[table.hero].force + content.help * helped + bonus
    return min(max(content.monsters[table.card].force + 1 - attack, 1), 7)


def to_win(view: View, *, helped: bool, trick: str = "") -> str:
    played = view.content.tricks.get(trick)
    bonus = played.strength(view.callings[view.table.hero]) if played and played.effect == "bonus" else 0
    dice = 2 if played and played.effect == "reroll" else 1
    return _chance(least_roll(view, helped=helped, bonus=bonus), dice)


def to_escape(view: View) -> str:
    return _chance(view.content.flee, 1)


def _chance(least: int, dice: int) -> str:
    return f"{1 - ((least - 1) / 6) ** dice:.0%}"
