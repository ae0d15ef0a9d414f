"""The words of a Backstab fight: the offers, the tricks turned over, the roll, and who gained or lost by it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Answered, Change, Fled, Fought, Played
from bot.render.munchkin.shared import icon, signed
from bot.render.text import applicable, counted, listed


def effects(change: Change) -> str:
    was, now = change.before, change.after
    force, hp, coins = now.force - was.force, now.hp - was.hp, now.coins - was.coins
    changed = applicable(
        (now.level != was.level, f"**level {now.level}**"),
        (now.potion > was.potion, "a potion"),
        (force, f"{signed(force)} force"),
        (hp, f"{signed(hp)} HP"),
        (coins, f"{signed(coins)} coin" if abs(coins) == 1 else f"{signed(coins)} coins"),
        (change.tricks, f"+{counted(change.tricks, 'trick')}"),
    )
    return ", ".join(changed)


class Reporter:
    """Words what follows a card, a line at a time."""

    def __init__(self, content: Content, names: Sequence[str]) -> None:
        self._content, self._names = content, names

    def answers(self, answered: Answered) -> list[str]:
        helpers, jeerers = answered.helpers, answered.jeerers
        lines = applicable(
            (helpers, f"🤝 {self._listed(helpers)} {'offers' if len(helpers) == 1 else 'offer'} help."),
            (jeerers, f"📣 {self._listed(jeerers)} {'jeers' if len(jeerers) == 1 else 'jeer'}."),
        )
        return lines or ["Nobody lifts a finger."]

    def fight(self, fight: Fought) -> list[str]:
        side, rolls = self._names[fight.seat], listed(map(str, fight.rolls))
        if fight.helper is not None:
            side = f"{side}, with {self._names[fight.helper]},"
        end = "wins" if fight.attack > fight.against else "loses"
        roll = f"🎲 {side} rolls {rolls} and **{end}**, {fight.attack} to {fight.against}."
        return [*map(self._trick, fight.played), roll, *self._outcome(fight)]

    def flight(self, fled: Fled) -> list[str]:
        name = self._names[fled.seat]
        if fled.roll is None:
            flight = f"🏃 {name} slips away with a **{fled.escape}**."
        else:
            end = "escapes" if fled.roll >= self._content.flee else "is hit"
            flight = f"🏃 {name} flees, rolls {fled.roll} and **{end}**."
        wasted = [f"{icon(one.trick)} {self._names[one.seat]} wastes **{one.trick}**." for one in fled.wasted]
        return [flight, *wasted, *self._outcome(fled)]

    def changes(self, changes: Iterable[Change], sign: str = "→") -> list[str]:
        """Give a line for each different result, shared by all who had it."""
        alike = defaultdict(list)
        for change in changes:
            alike[effects(change)].append(change.seat)
        return [f"{sign} {self._listed(seats)}: {result}" for result, seats in alike.items()]

    def _outcome(self, event: Fought | Fled) -> list[str]:
        hero_first = sorted(event.changes, key=lambda one: one.seat != event.seat)
        return [
            *self.changes(one for one in hero_first if one.seat not in event.hecklers),
            *self.changes((one for one in hero_first if one.seat in event.hecklers), "📣"),
        ]

    def _listed(self, seats: Iterable[int]) -> str:
        return listed(self._names[seat] for seat in seats)

    def _trick(self, one: Played) -> str:
        effect = {
            "boost": f"monster +{one.amount}",
            "rob": f"steals {counted(one.amount, 'coin')}",
            "filch": "steals a trick" if one.amount else "nothing to steal",
            "betray": f"no help, and attack −{one.amount}",
            "ride": f"gains {counted(one.amount, 'level')}" if one.amount else "gains nothing",
            "bonus": f"attack +{one.amount}",
            "reroll": "two dice",
            "mirror": "the boosts change sides",
        }[self._content.tricks[one.trick].effect]
        return f"{icon(one.trick)} {self._names[one.seat]} plays **{one.trick}**: {effect}"
