"""The words of a Backstab fight: the offers, the tricks turned over, the roll, and who gained or lost by it."""

from collections.abc import Iterable, Sequence

from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Answered, Countered, DoorChosen, Fled, Fought, Met, Played, Replied
from bot.games.munchkin.backstab.state import PRICES
from bot.games.munchkin.table import MERCHANT
from bot.language import tr, translated, trn, with_article
from bot.render.look import Cast
from bot.render.munchkin.backstab.causes import cause_of_loss
from bot.render.munchkin.backstab.log.changes import caught_curse, results
from bot.render.munchkin.backstab.offers import FOR_PRICE
from bot.render.munchkin.shared import icon, signed
from bot.render.text import applicable, listed

_CROWD = 3


def haggling(names: Sequence[str], event: Countered | Replied) -> str:
    """Word a counter-offer, or its answer. `names` are escaped."""
    hero, helper, price = names[event.seat], names[event.helper], tr(FOR_PRICE[event.price])
    if isinstance(event, Countered):
        return tr("💬 {hero} asks {helper} to help {price} instead.", hero=hero, helper=helper, price=price)
    return (
        tr("🤝 {helper} **accepts**.", helper=helper)
        if event.accepted
        else tr("🙅 {helper} **refuses**, and withdraws.", helper=helper)
    )


class Reporter:
    """Words a meeting and what follows it, a line at a time."""

    def __init__(self, cast: Cast, names: Sequence[str]) -> None:
        self._cast, self._names = cast, names
        self._content: Content = cast.content
        self._last_avoided = ""

    def _monster(self, card: str) -> str:
        """Name a monster within a sentence. A boss, or a server's name that may be anyone's, takes no article."""
        name = self._cast.card_name(card)
        if self._content.monsters[card].boss or self._cast.own_cards.names.get(card, card) != card:
            return name
        return with_article(card) if self._content.loot else tr("a {monster}", monster=name)

    def detour(self, door: DoorChosen, hero: str) -> str:
        """Say that the hero took the hidden door. What they avoided is named only when it is news."""
        known = door.card == self._last_avoided
        self._last_avoided = door.card
        return (
            tr("{hero} takes the hidden door", hero=hero)
            if known
            else tr("{hero} avoids {_monster}", hero=hero, _monster=self._monster(door.card))
        )

    def meeting(self, met: Met, door: DoorChosen | None) -> str:
        cast, hero = self._cast, self._names[met.seat]
        if met.card == MERCHANT:
            return tr("{emoji} **{hero}** meets the Merchant.", emoji=icon(MERCHANT), hero=hero)
        monster, name = self._content.monsters[met.card], self._monster(met.card)
        face = cast.card_face(met.card, monster.emoji or icon(met.card))
        if monster.boss:
            return tr("{face} **{hero}** faces the boss, **{name}**!", face=face, hero=hero, name=name)
        if door is None:
            meeting = tr("{face} **{hero}** meets {name}", face=face, hero=hero, name=name)
        elif door.opened:
            meeting = tr("{face} **{hero}** takes on {name}", face=face, hero=hero, name=name)
        elif door.card == met.card:
            meeting = tr("{face} **{hero}** avoids {name} and meets its twin", face=face, hero=hero, name=name)
        else:
            meeting = face + " " + tr("{detour} and meets {name}", detour=self.detour(door, f"**{hero}**"), name=name)
        return tr("{meeting}, who gives up.", meeting=meeting) if met.gives_up else f"{meeting}."

    def answers(self, answered: Answered) -> list[str]:
        helpers, jeerers = answered.helpers, answered.jeerers
        jeers = applicable(
            (jeerers, trn("📣 {names} jeers.", "📣 {names} jeer.", len(jeerers), names=self._listed(jeerers)))
        )
        if self._content.doors and len(jeerers) == len(self._names) - 1 >= _CROWD:
            return [tr("📣 Everyone jeers.")]
        if self._content.loot:
            return self._offers(answered) + jeers
        offers = applicable(
            (
                helpers,
                trn("🤝 {names} offers help.", "🤝 {names} offer help.", len(helpers), names=self._listed(helpers)),
            )
        )
        return offers + jeers or [tr("Nobody lifts a finger.")]

    def fight(self, fight: Fought) -> list[str]:
        side, rolls = self._names[fight.seat], listed(map(str, fight.rolls))
        if fight.helper is not None and not fight.tricks(self._content, "betray"):
            side = tr("{side}, with {name},", side=side, name=self._names[fight.helper])
        if fight.luck < 0:
            rolls = tr("{rolls}, keeps the {min}", rolls=rolls, min=min(fight.rolls))
        roll = (
            tr(
                "🎲 {side} rolls {rolls} and **wins**, {attack} to {against}.",
                side=side,
                rolls=rolls,
                attack=fight.attack,
                against=fight.against,
            )
            if fight.attack > fight.against
            else tr(
                "🎲 {side} rolls {rolls} and **loses**, {attack} to {against}.",
                side=side,
                rolls=rolls,
                attack=fight.attack,
                against=fight.against,
            )
        )
        tricks = [self._play(one, self._effect(fight, one)) for one in fight.played]
        cause = cause_of_loss(self._content, fight, self._names)
        return [*tricks, roll, *applicable((cause, f"📣 {cause}")), *self._outcome(fight)]

    def flight(self, fled: Fled) -> list[str]:
        name = self._names[fled.seat]
        if fled.roll is None:
            flight = tr("🏃 {name} slips away with a **{escape}**.", name=name, escape=translated(fled.escape))
        else:
            escapes = fled.roll + fled.modifier >= self._content.flee
            roll = f"{fled.roll} ({signed(fled.modifier)})" if fled.modifier else fled.roll
            flight = (
                tr("🏃 {name} flees, rolls {roll} and **escapes**.", name=name, roll=roll)
                if escapes
                else tr("🏃 {name} flees, rolls {roll} and **is hit**.", name=name, roll=roll)
            )
        wasted = [
            tr(
                "{emoji} {name} wastes **{trick}**.",
                emoji=icon(one.trick),
                name=self._names[one.seat],
                trick=translated(one.trick),
            )
            for one in fled.wasted
        ]
        if self._content.doors and len(wasted) > 1:
            tricks = listed(
                tr("{name}'s **{trick}**", name=self._names[one.seat], trick=translated(one.trick))
                for one in fled.wasted
            )
            wasted = [tr("💨 {tricks} are wasted.", tricks=tricks)]
        curses = [self._play(one, self._curse(fled, one, fled.curses[-1])) for one in fled.curses]
        return [flight, *wasted, *curses, *self._outcome(fled)]

    def _offers(self, answered: Answered) -> list[str]:
        """Return all the offers in one line, the cheapest first."""
        asking = {price: [seat for seat in answered.helpers if answered.prices[seat] == price] for price in PRICES}
        offers = [f"{self._listed(seats)} {tr(FOR_PRICE[price])}" for price, seats in asking.items() if seats]
        return applicable((offers, tr("🤝 Offers: {join}.", join="; ".join(offers))))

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
        return tr(
            "{emoji} {name} plays **{trick}**: {effect}",
            emoji=icon(one.trick),
            name=self._names[one.seat],
            trick=translated(one.trick),
            effect=effect,
        )

    def _effect(self, fight: Fought, one: Played) -> str:
        """Say what a trick came to, given all else in the fight."""
        content = self._content
        effect = content.tricks[one.trick].effect
        if effect == "curse":
            return self._curse(fight, one, fight.tricks(content, "curse")[-1])
        return {
            "boost": tr("mirrored, so attack +{amount}", amount=one.amount)
            if fight.tricks(content, "mirror")
            else tr("monster +{amount}", amount=one.amount),
            "rob": trn("steals {count} coin", "steals {count} coins", one.amount)
            if one.amount
            else tr("nothing to steal"),
            "filch": tr("steals a trick") if one.amount else tr("nothing to steal"),
            "betray": tr("no help, and attack −{amount}", amount=one.amount),
            "ride": trn("gains {count} level", "gains {count} levels", one.amount)
            if one.amount
            else tr("gains nothing"),
            "bonus": tr("attack +{amount}", amount=one.amount),
            "reroll": self._reroll(fight),
            "mirror": tr("the boosts change sides") if fight.tricks(content, "boost") else tr("no boost to turn"),
        }[effect]

    def _reroll(self, fight: Fought) -> str:
        if not self._content.loot:
            return tr("two dice")
        return tr("another die") if fight.luck > 0 else tr("it and a die of bad luck cancel out")

    def _curse(self, event: Fought | Fled, one: Played, last: Played) -> str:
        """Say what became of a laid curse. They land in order, after the monster's, and only the `last` stays."""
        if one != last:
            return tr("lost, as {name}'s curse replaces it", name=self._names[last.seat])
        won = isinstance(event, Fought) and event.attack > event.against
        if not won and not any(change.seat == event.seat and caught_curse(change) for change in event.changes):
            return tr("{name} bears it already", name=self._names[event.seat])
        monsters = self._content.monsters[event.monster].bad.curse if isinstance(event, Fought) and not won else None
        return (
            tr("a curse, which replaces the monster's {monsters}", monsters=translated(monsters))
            if monsters not in (None, one.trick)
            else tr("a curse")
        )
