"""The Gauntlet: a run of ever harder fights, with a reward after each but the last."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from bot.errors import RefusedError
from bot.games.battle import spoils, tactics
from bot.games.battle.classic import prompt_of
from bot.games.battle.combat import EnemyState, Field, Fight, HeroState
from bot.games.battle.events import EVENTS
from bot.games.battle.feats import feats_in
from bot.games.battle.party import Claim, PartySeating
from bot.games.battle.roster import Enemy, Hero, Roster, check_roster
from bot.games.battle.route import Content, Reward, outfitted, refreshed, route_of, split_draw, twisted, with_respite
from bot.games.battle.twists import PLAIN, Affected, Twist, TwistedCombat
from bot.games.dice import Dice
from bot.games.game import Event, Feat, Game, Outcome, Prompt, Types
from bot.games.numbers import Data


class Options(Data, frozen=True):
    """The party, the day that the run scores for, and the public text that fixes its enemies, rewards and twist."""

    party: tuple[Hero, ...] = ()
    day: Annotated[str, Meta(pattern=r"^([0-9]{4}-[0-9]{2}-[0-9]{2})?\Z")] = ""
    draw: Annotated[str, Meta(max_length=64)] = ""


class Twisted(Event, frozen=True):
    """The run is played under the twist of this name."""

    name: str


class Began(Event, frozen=True):
    """A fight began, counted from 0, with the heroes at this `hp`."""

    stage: int
    enemies: tuple[Enemy, ...]
    hp: list[int]


class Taken(Event, frozen=True):
    """A hero picked the party's reward."""

    hero: int
    reward: Reward


class Finished(Event, frozen=True):
    """The run is over, with this many fights `won`."""

    won: int
    score: int
    turns: int


class Run(Struct, array_like=True):
    """The present fight, the place in its offer of each reward taken, and the hero turns of earlier fights.

    `last` has what each hero did last: "attack" or a spell.
    """

    fight: Fight
    taken: list[int] = []
    turns: int = 0
    last: dict[int, str] = {}


class View(Struct, frozen=True):
    """A run as everyone sees it. `content` is as the twist leaves it, and `offer` is empty during a fight."""

    content: Content
    field: Field
    stage: int
    offer: tuple[Reward, ...]
    twist: Twist
    last: Mapping[int, str]

    def won(self) -> int:
        return self.stage + (self.field.fight.winner == "party")

    def cleared(self) -> bool:
        return self.won() == len(self.content.stages)

    def picker(self) -> int:
        """Return the hero whose turn it is to pick, or else the next who is standing."""
        return min(self.field.living_heroes(), key=lambda hero: (hero - self.stage) % len(self.field.roster.party))

    def score(self) -> int:
        """Count each fight won, then a share of one: for the harm done in the last, or for the HP left at the end."""
        roster, fight, points = self.field.roster, self.field.fight, self.content.fight_points
        if self.cleared():
            part, whole = sum(one.hp for one in fight.heroes), sum(one.hp for one in roster.party)
            return self.won() * points + points * part // whole
        whole = sum(one.hp for one in roster.enemies)
        return self.stage * points + points * (whole - sum(one.hp for one in fight.enemies)) // whole


class GauntletSeating(PartySeating):
    """The seats of the Gauntlet's own party. Classes are fixed, so that a day's scores compare like with like."""

    def admit(self, pick: Claim, taken: Sequence[Claim]) -> Claim:
        return super().admit(Claim(pick.hero), taken)

    def choose(self, pick: Claim, others: Sequence[Claim], choice: str) -> Claim:
        if not choice.startswith("hero:"):
            raise RefusedError("Everyone runs the Gauntlet with the same party, so its classes cannot be changed.")
        return super().choose(pick, others, choice)

    def stock(self) -> Options:
        return Options(self.content.party)

    def check(self, picks: Sequence[Claim]) -> None:
        foes = self.content.stages[0].pools[0][:1]
        check_roster(self.content.combat, Roster(self.options.party, foes, self.content.weapons))
        super().check(picks)


class Gauntlet(Game[Content, Options, Claim, Run, View]):
    """The Gauntlet's rules."""

    game = "battle"
    rules = "gauntlet"
    version = 2
    cooperative = True
    scored = True
    types = Types(Content, Options, Claim, Run, (*EVENTS, Began, Taken, Finished, Twisted, Affected))
    seating = GauntletSeating

    @classmethod
    def version_of(cls, content: Content, options: Options) -> int:
        return 2 if content.twists else 1

    def begin(self) -> Run:
        route, self.twist = split_draw(self.content, self.options.draw)
        if self.content.twists and not self.options.draw:
            self.twist = Dice(self.seed, "twist").pick(self.content.twists)
        if self.twist is not PLAIN:
            self.events.append(Twisted(self.twist.name))
        self.numbers, self.party = twisted(self.content, self.twist), tuple(map(self.twist.hero, self.options.party))
        self.route = route_of(self.numbers, route or Dice(self.seed, "draw").split())
        self._rosters: dict[tuple[int, ...], Roster] = {}
        self.state = Run(Fight([], []))
        self._open([HeroState(hero.hp, hero.mana) for hero in self.party])
        return self.state

    def _roster(self) -> Roster:
        taken = tuple(self.state.taken)
        if taken not in self._rosters:
            roster = Roster(self.party, self.route[len(taken)].enemies, self.numbers.weapons)
            for leg, nth in zip(self.route, taken, strict=False):
                roster = outfitted(roster, leg.offer[nth])
            self._rosters[taken] = roster
        return self._rosters[taken]

    def _field(self) -> Field:
        fight = self.state.fight
        return Field(self.numbers.combat, self.twist.avenging(self._roster(), fight.enemies_fallen()), fight)

    def _combat(self) -> TwistedCombat:
        return TwistedCombat(self._field(), self.dice, self.events.append, self.twist)

    def _open(self, heroes: list[HeroState]) -> None:
        run, enemies = self.state, self._roster().enemies
        run.turns += run.fight.turns
        run.fight = Fight(heroes, [EnemyState(enemy.hp) for enemy in enemies])
        self.events.append(Began(len(run.taken), enemies, [hero.hp for hero in heroes]))
        self._combat().open()

    def _offer(self) -> tuple[Reward, ...]:
        return self.route[len(self.state.taken)].offer if self.state.fight.winner == "party" else ()

    def _turns(self) -> int:
        return self.state.turns + self.state.fight.turns

    def _note_the_end(self) -> None:
        if self.prompt() is None:
            view = self.view(None)
            self.events.append(Finished(view.won(), view.score(), self._turns()))

    def view(self, seat: int | None) -> View:
        return View(self.numbers, self._field(), len(self.state.taken), self._offer(), self.twist, self.state.last)

    def prompt(self) -> Prompt | None:
        return Prompt("turn", (self.view(None).picker(),)) if self._offer() else prompt_of(self.state.fight)

    def moves(self, seat: int) -> Sequence[str]:
        return [f"reward:{nth}" for nth in range(len(self._offer()))] or self._field().moves(seat)

    def objection(self, seat: int, move: str) -> str | None:
        return self._field().objection(seat, move)

    def apply(self, seat: int, move: str) -> bool:
        if offer := self._offer():
            nth = int(move.removeprefix("reward:"))
            reward = with_respite(offer[nth], self.twist)
            heroes = refreshed(self._roster().party, self.state.fight.heroes, reward, self.content.rising_hp)
            self.state.taken.append(nth)
            self.events.append(Taken(seat, offer[nth]))
            self._open(heroes)
            return True
        resolved = self._combat().act(seat, move)
        if resolved:
            self.state.last[seat] = move.partition(":")[0]
        self._note_the_end()
        return resolved

    def advance(self) -> None:
        self._combat().enemies_act()
        self._note_the_end()

    def playing(self) -> Sequence[int]:
        last = len(self.state.taken) == len(self.route) - 1
        return self._field().living_heroes() if last else range(len(self.picks))

    @staticmethod
    def bot(view: View, seat: int, legal: Sequence[str], dice: Dice) -> str:
        if view.offer:
            left = len(view.content.stages) - view.won()
            offer = [with_respite(one, view.twist) for one in view.offer]
            return f"reward:{spoils.choose(view.field, offer, left, view.content.rising_hp)}"
        return tactics.choose(view.field, seat)

    def feats(self, events: Sequence[Event]) -> Iterable[Feat]:
        return [*feats_in(self.state.fight, events), *((seat, "gauntlet") for seat in self.outcome().winners)]

    def outcome(self) -> Outcome:
        seats, view = range(len(self.picks)), self.view(None)
        winners = list(seats) if view.cleared() else []
        return Outcome([1] * len(seats), winners, self.state.fight.winner, self._turns(), score=view.score())

    def result(self, names: Sequence[str]) -> dict[str, object]:
        view, fight = self.view(None), self.state.fight
        return {
            "winner": None if view.offer else fight.winner,
            "fights_won": view.won(),
            "score": view.score(),
            "rewards": [leg.offer[nth].name for leg, nth in zip(self.route, self.state.taken, strict=False)],
            "party": [
                {"name": one.name, "hp": now.hp} for one, now in zip(self.options.party, fight.heroes, strict=True)
            ],
        }
