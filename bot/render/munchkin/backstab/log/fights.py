"""The words of a Backstab fight: the offers, the tricks turned over, the roll, and who gained or lost by it."""

from collections.abc import Iterable, Sequence

from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Answered, Countered, DoorChosen, Fled, Fought, Met, Played, Replied
from bot.games.munchkin.backstab.state import PRICES
from bot.games.munchkin.table import MERCHANT
from bot.render.look import Cast
from bot.render.munchkin.backstab.causes import cause_of_loss
from bot.render.munchkin.backstab.log.changes import caught_curse, results
from bot.render.munchkin.shared import icon, signed
from bot.render.text import applicable, counted, listed

_CROWD = 3
_PRICES = {"free": "for free", "coins": "for the coins", "gear": "for the gear", "level": "for a level"}


def haggling(names: Sequence[str], event: Countered | Replied) -> str:
    """Word a counter-offer, or its answer. `names` are escaped."""
    hero, helper, price = names[event.seat], names[event.helper], _PRICES[event.price]
    if isinstance(event, Countered):
        return f"💬 {hero} asks {helper} to help {price} instead."
    return f"🤝 {helper} **accepts**." if event.accepted else f"🙅 {helper} **refuses**, and withdraws."


class Reporter:
    """Words a meeting and what follows it, a line at a time."""

    def __init__(self, cast: Cast, names: Sequence[str]) -> None:
        self._cast, self._names = cast, names
        self._content: Content = cast.content
        self._last_avoided = ""

    def _monster(self, card: str) -> str:
        """Name a monster within a sentence. A boss, or a server's name that may be anyone's, takes no article."""
        name = self._cast.card_name(card)
        if self._content.monsters[card].boss or self._cast.card_label(card) != card:
            return name
        return f"the {name}" if self._content.loot else f"a {name}"

    def detour(self, door: DoorChosen) -> str:
        """Say that the hero took the hidden door. What they avoided is named only when it is news."""
        known = door.card == self._last_avoided
        self._last_avoided = door.card
        return "takes the hidden door" if known else f"avoids {self._monster(door.card)}"

    def meeting(self, met: Met, door: DoorChosen | None) -> str:
        cast, hero = self._cast, self._names[met.seat]
        if met.card == MERCHANT:
            return f"{icon(MERCHANT)} **{hero}** meets the Merchant."
        monster, name = self._content.monsters[met.card], self._monster(met.card)
        face = cast.card_face(met.card, monster.emoji or icon(met.card))
        if monster.boss:
            return f"{face} **{hero}** faces the boss, **{name}**!"
        if door is None:
            meeting = f"{face} **{hero}** meets {name}"
        elif door.opened:
            meeting = f"{face} **{hero}** takes on {name}"
        elif door.card == met.card:
            meeting = f"{face} **{hero}** avoids {name} and meets its twin"
        else:
            meeting = f"{face} **{hero}** {self.detour(door)} and meets {name}"
        return f"{meeting}, who gives up." if met.gives_up else f"{meeting}."

    def answers(self, answered: Answered) -> list[str]:
        helpers, jeerers = answered.helpers, answered.jeerers
        jeers = applicable((jeerers, f"📣 {self._listed(jeerers)} {'jeers' if len(jeerers) == 1 else 'jeer'}."))
        if self._content.doors and len(jeerers) == len(self._names) - 1 >= _CROWD:
            return ["📣 Everyone jeers."]
        if self._content.loot:
            return self._offers(answered) + jeers
        offers = applicable((helpers, f"🤝 {self._listed(helpers)} {'offers' if len(helpers) == 1 else 'offer'} help."))
        return offers + jeers or ["Nobody lifts a finger."]

    def fight(self, fight: Fought) -> list[str]:
        side, rolls = self._names[fight.seat], listed(map(str, fight.rolls))
        if fight.helper is not None and not fight.tricks(self._content, "betray"):
            side = f"{side}, with {self._names[fight.helper]},"
        if fight.luck < 0:
            rolls = f"{rolls}, keeps the {min(fight.rolls)}"
        end = "wins" if fight.attack > fight.against else "loses"
        roll = f"🎲 {side} rolls {rolls} and **{end}**, {fight.attack} to {fight.against}."
        tricks = [self._play(one, self._effect(fight, one)) for one in fight.played]
        cause = cause_of_loss(self._content, fight, self._names)
        return [*tricks, roll, *applicable((cause, f"📣 {cause}")), *self._outcome(fight)]

    def flight(self, fled: Fled) -> list[str]:
        name = self._names[fled.seat]
        if fled.roll is None:
            flight = f"🏃 {name} slips away with a **{fled.escape}**."
        else:
            end = "escapes" if fled.roll + fled.modifier >= self._content.flee else "is hit"
            roll = f"{fled.roll} ({signed(fled.modifier)})" if fled.modifier else fled.roll
            flight = f"🏃 {name} flees, rolls {roll} and **{end}**."
        wasted = [f"{icon(one.trick)} {self._names[one.seat]} wastes **{one.trick}**." for one in fled.wasted]
        if self._content.doors and len(wasted) > 1:
            tricks = listed(f"{self._names[one.seat]}'s **{one.trick}**" for one in fled.wasted)
            wasted = [f"💨 {tricks} are wasted."]
        curses = [self._play(one, self._curse(fled, one, fled.curses[-1])) for one in fled.curses]
        return [flight, *wasted, *curses, *self._outcome(fled)]

    def _offers(self, answered: Answered) -> list[str]:
        """Return all the offers in one line, the cheapest first."""
        asking = {price: [seat for seat in answered.helpers if answered.prices[seat] == price] for price in PRICES}
        offers = [f"{self._listed(seats)} {_PRICES[price]}" for price, seats in asking.items() if seats]
        return applicable((offers, f"🤝 Offers: {'; '.join(offers)}."))

    def _outcome(self, event: Fought | Fled) -> list[str]:
        hero_first = sorted(event.changes, key=lambda one: one.seat != event.seat)
        if self._content.loot and isinstance(event, Fought):  # A theft's own line has said what the thief gained.
            thieves = [one.seat for one in event.played if self._content.tricks[one.trick].effect in ("rob", "filch")]
            hero_first = [one for one in hero_first if one.seat not in thieves]
        return [
            *results(self._cast, (one for one in hero_first if one.seat not in event.hecklers)),
            *results(self._cast, (one for one in hero_first if one.seat in event.hecklers), "📣"),
        ]

    def _listed(self, seats: Iterable[int]) -> str:
        return listed(self._names[seat] for seat in seats)

    def _play(self, one: Played, effect: str) -> str:
        return f"{icon(one.trick)} {self._names[one.seat]} plays **{one.trick}**: {effect}"

    def _effect(self, fight: Fought, one: Played) -> str:
        """Say what a trick came to, given all else in the fight."""
        content = self._content
        effect = content.tricks[one.trick].effect
        if effect == "curse":
            return self._curse(fight, one, fight.tricks(content, "curse")[-1])
        return {
            "boost": f"mirrored, so attack +{one.amount}"
            if fight.tricks(content, "mirror")
            else f"monster +{one.amount}",
            "rob": f"steals {counted(one.amount, 'coin')}" if one.amount else "nothing to steal",
            "filch": "steals a trick" if one.amount else "nothing to steal",
            "betray": f"no help, and attack −{one.amount}",
            "ride": f"gains {counted(one.amount, 'level')}" if one.amount else "gains nothing",
            "bonus": f"attack +{one.amount}",
            "reroll": self._reroll(fight),
            "mirror": "the boosts change sides" if fight.tricks(content, "boost") else "no boost to turn",
        }[effect]

    def _reroll(self, fight: Fought) -> str:
        if not self._content.loot:
            return "two dice"
        return "another die" if fight.luck > 0 else "it and a die of bad luck cancel out"

    def _curse(self, event: Fought | Fled, one: Played, last: Played) -> str:
        """Say what became of a laid curse. They land in order, after the monster's, and only the `last` stays."""
        if one != last:
            return f"lost, as {self._names[last.seat]}'s curse replaces it"
        won = isinstance(event, Fought) and event.attack > event.against
        if not won and not any(change.seat == event.seat and caught_curse(change) for change in event.changes):
            return f"{self._names[event.seat]} bears it already"
        monsters = self._content.monsters[event.monster].bad.curse if isinstance(event, Fought) and not won else None
        return f"a curse, which replaces the monster's {monsters}" if monsters not in (None, one.trick) else "a curse"
