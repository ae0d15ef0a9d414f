"""The Classic battle: one fight, with a set-up of the host's choice."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bot.games.battle import tactics
from bot.games.battle.combat import Combat, EnemyState, Field, Fight, HeroState
from bot.games.battle.events import EVENTS
from bot.games.battle.feats import feats_in
from bot.games.battle.party import Claim, PartySeating, claimed_party
from bot.games.battle.roster import Laws, Roster, check_roster
from bot.games.dice import Dice
from bot.games.game import BEAT, Event, Feat, Game, Outcome, Prompt, Types
from bot.games.numbers import Data, Word


class Content(Data, frozen=True):
    """The numbers of combat, and ready-made set-ups, of which the first is the default."""

    combat: Laws
    presets: Annotated[dict[Word, Roster], Meta(min_length=1, max_length=20)]


def preset_of(content: Content, roster: Roster) -> str | None:
    """Name the ready-made set-up that a roster is, with any changes of class."""
    claims = [Claim(nth, hero.calling) for nth, hero in enumerate(roster.party)]
    for name, preset in content.presets.items():
        if roster == replace(preset, party=claimed_party(content.combat, preset.party, claims)):
            return name
    return None


class ClassicSeating(PartySeating):
    """The party's seats, and a set-up with one of everything."""

    def stock(self) -> Roster:
        first: Roster = next(iter(self.content.presets.values()))
        return first

    def check(self, picks: Sequence[Claim]) -> None:
        check_roster(self.content.combat, self.options)
        super().check(picks)


def prompt_of(fight: Fight) -> Prompt | None:
    if fight.phase == "End":
        return None
    return Prompt("turn", (fight.queue[0].who,)) if fight.phase == "Player" else BEAT


class Classic(Game[Content, Roster, Claim, Fight, Field]):
    """The Classic rules."""

    game = "battle"
    cooperative = True
    types = Types(Content, Roster, Claim, Fight, EVENTS)
    seating = ClassicSeating

    def begin(self) -> Fight:
        heroes = [HeroState(hero.hp, hero.mana) for hero in self.options.party]
        self.state = Fight(heroes, [EnemyState(enemy.hp) for enemy in self.options.enemies])
        self._combat().open()
        return self.state

    def _combat(self) -> Combat:
        return Combat(self.view(None), self.dice, self.events.append)

    def view(self, seat: int | None) -> Field:
        return Field(self.content.combat, self.options, self.state)

    def prompt(self) -> Prompt | None:
        return prompt_of(self.state)

    def moves(self, seat: int) -> Sequence[str]:
        return self.view(seat).moves(seat)

    def objection(self, seat: int, move: str) -> str | None:
        return self.view(seat).objection(seat, move)

    def apply(self, seat: int, move: str) -> bool:
        return self._combat().act(seat, move)

    def advance(self) -> None:
        self._combat().enemies_act()

    def playing(self) -> Sequence[int]:
        return self.view(None).living_heroes()

    @staticmethod
    def bot(view: Field, seat: int, legal: Sequence[str], dice: Dice) -> str:
        return tactics.choose(view, seat)

    def standard(self) -> bool:
        return preset_of(self.content, self.options) is not None

    def feats(self, events: Sequence[Event]) -> Iterable[Feat]:
        return feats_in(self.state, events)

    def outcome(self) -> Outcome:
        seats, winner = range(len(self.picks)), self.state.winner
        return Outcome([1] * len(seats), list(seats) if winner == "party" else [], winner, self.state.turns)

    def result(self, names: Sequence[str]) -> dict[str, object]:
        roster, fight = self.options, self.state
        return {
            "winner": fight.winner,
            "party": [{"name": one.name, "hp": now.hp} for one, now in zip(roster.party, fight.heroes, strict=True)],
            "enemies": [
                {"name": one.name, "hp": now.hp} for one, now in zip(roster.enemies, fight.enemies, strict=True)
            ],
        }
