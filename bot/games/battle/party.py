"""Sharing out the party: who plays which hero, as what class."""

from collections.abc import Sequence
from typing import Any

from msgspec import field
from msgspec.structs import replace

from bot.errors import InputError, RefusedError, one_of
from bot.games.battle.roster import Hero, Laws
from bot.games.dice import Dice
from bot.games.numbers import Data
from bot.games.seating import Seating, Vocabulary


class Claim(Data, frozen=True, omit_defaults=True):
    """A lobby's claim on a hero, with any change of class. In a game, seat n plays hero n and claims nothing."""

    hero: int = 0
    calling: str | None = field(default=None, name="class")


def retrained(laws: Laws, hero: Hero, calling: str | None) -> Hero:
    """Change a hero's class. Standard figures become the new class's; a host's own are kept."""
    if calling in (None, hero.calling):
        return hero
    old, new = laws.classes[hero.calling], laws.classes[calling]
    if (hero.hp, hero.defense, hero.mana) == (old.hp, old.defense, old.mana):
        return Hero(hero.name, calling, new.hp, new.defense, new.mana)
    return replace(hero, calling=calling, mana=(hero.mana or new.mana) if new.spells else 0)


def claimed_party(laws: Laws, party: Sequence[Hero], claims: Sequence[Claim]) -> tuple[Hero, ...]:
    callings = {one.hero: one.calling for one in claims}
    return tuple(retrained(laws, hero, callings.get(nth)) for nth, hero in enumerate(party))


def followed(claims: Sequence[Claim], old: Sequence[Hero], new: Sequence[Hero]) -> list[Claim]:
    """Keep each claim on its hero through an edit of the party. One whose hero was removed starts afresh."""
    if len(new) == len(old):
        reclassed = {nth for nth in range(len(old)) if old[nth].calling != new[nth].calling}
        return [Claim(one.hero) if one.hero in reclassed else one for one in claims]
    places = {id(hero): nth for nth, hero in enumerate(new)}
    kept = {nth: places[id(hero)] for nth, hero in enumerate(old) if id(hero) in places}
    return [replace(one, hero=kept[one.hero]) if one.hero in kept else Claim(len(new)) for one in claims]


class PartySeating(Seating[Any, Any, Claim]):
    """One seat a hero, for any ruleset whose options have a `party`. The host plays the heroes that nobody claims."""

    def limits(self) -> tuple[int, int]:
        return 1, max(len(self.options.party), 1)

    def newcomer(self, taken: Sequence[Claim], dice: Dice) -> Claim:
        return self._free(taken)

    def _free(self, taken: Sequence[Claim]) -> Claim:
        return Claim(min(set(range(len(taken) + 1)) - {one.hero for one in taken}))

    def admit(self, pick: Claim, taken: Sequence[Claim]) -> Claim:
        clashes = pick.hero >= self.limits()[1] or any(one.hero == pick.hero for one in taken)
        return self._free(taken) if clashes else pick

    def choose(self, pick: Claim, others: Sequence[Claim], choice: str) -> Claim:
        if not choice.startswith("hero:"):
            return replace(pick, calling=one_of(self.content.combat.classes, choice, "a class"))
        claim = Claim(int(choice.removeprefix("hero:")))
        if self.admit(claim, others) != claim:
            raise RefusedError("That hero is taken. Choose another.")
        return pick if claim.hero == pick.hero else claim

    def arrange(self, picks: Sequence[Claim], dice: Dice) -> tuple[Any, list[tuple[int | None, Claim]]]:
        entrants = {one.hero: nth for nth, one in enumerate(picks)}
        party = claimed_party(self.content.combat, self.options.party, picks)
        return replace(self.options, party=party), [(entrants.get(nth), Claim()) for nth in range(len(party))]

    def vocabulary(self) -> Vocabulary:
        return {"class": (self.content.combat.classes, "a class")}

    def check(self, picks: Sequence[Claim]) -> None:
        if len(picks) != len(self.options.party):
            raise InputError(
                "A battle has one seat for each hero: {heroes}, not {seats}.",
                heroes=len(self.options.party),
                seats=len(picks),
            )
