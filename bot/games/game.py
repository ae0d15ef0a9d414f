"""What every ruleset offers to the shared code."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.errors import RefusedError
from bot.games.dice import Dice
from bot.games.seating import C, O, P, Seating
from bot.language import later

S = TypeVar("S", bound=Struct)
V = TypeVar("V")
LONG_ODDS = 0.25


class Event(Struct, tag=True, array_like=True, frozen=True):
    """Something that happened, stored by class name and field order: add fields only last, with defaults."""

    def audience(self) -> int | None:
        """Return the one seat that may know of this, or None when everyone may."""
        return None


class Prompt(Struct, frozen=True, gc=False):
    """What the game waits for.

    A `turn` must be answered, a `window` may be, and a `beat` asks nobody: the game steps by itself.
    `seats` lists those yet to answer. `length` is a window's seconds, or a beat's multiple of the usual pause.
    """

    clock: Literal["turn", "window", "beat"]
    seats: tuple[int, ...] = ()
    length: float = 1
    together: bool = False


BEAT = Prompt("beat")


class Contest(Struct, frozen=True):
    """A match that spectators could call: the side that won, the chance it had, and the side the Jester backed."""

    winner: int
    chance: float
    favourite: int


class Outcome(Struct, frozen=True):
    """How a game ended, in terms that fit every game.

    `places` has a rank for each seat, from 1; `victor` is the class, champion or side that came first, if any did.
    `capped` says that a limit on rounds ended the game; `outsider` names a winner who holds no seat.
    """

    places: Sequence[int]
    winners: Sequence[int]
    victor: str | None
    rounds: int
    contests: Sequence[Contest] = ()
    capped: bool = False
    score: int = 0
    outsider: str = ""


def ranked(order: Iterable[int], forfeited: Sequence[int]) -> list[int]:
    """Move forfeited seats to the end of a best-first order. The first to forfeit comes last."""
    return [*(seat for seat in order if seat not in forfeited), *reversed(forfeited)]


Feat = tuple[int, str]
"""A seat, and the key in data/league.toml of an achievement that it has earned."""


class Types(Struct, frozen=True):
    """The shapes that a ruleset's data is read back into."""

    content: type[Struct]
    options: type[Struct]
    pick: type[Struct]
    state: type[Struct]
    events: tuple[type[Event], ...]


class Game(ABC, Generic[C, O, P, S, V]):
    """One game in play: a fixed set-up (content, options, each seat's pick) and a state that moves change."""

    game: ClassVar[str]
    rules: ClassVar[str] = "classic"
    version: ClassVar[int] = 1
    """The newest version of these rules. `version_of` says which one a game is played by."""
    types: ClassVar[Types]
    seating: ClassVar[type[Seating[Any, Any, Any]]]
    habits: ClassVar[Mapping[str, Callable[[Any, int, Dice], str]]] = {}
    """Fixed ways to play that a simulation can set against the bots."""
    rated: ClassVar[bool] = False
    """Whether skill decides enough of it for the league to rate its players."""
    cooperative: ClassVar[bool] = False
    """Whether all the seats win or lose together."""
    scored: ClassVar[bool] = False
    """Whether its leaderboard totals scores, which its plugin stores, instead of counting wins."""
    pageant: ClassVar[bool] = False
    """Whether members enter under a fighter's name, and each winner goes on the roll of champions."""
    hub: ClassVar[bool] = False
    """Whether its games are played at further tables. No clock ends its `window`, but only their results."""

    def __init__(self, seed: str, content: C, options: O, picks: Sequence[P]) -> None:
        self.seating(content, options).check(picks)
        self.seed = seed
        self.content = content
        self.options = options
        self.picks = picks
        self.dice = Dice(seed, "play")
        self.number = 1
        self.events: list[Event] = []
        self.forfeited: tuple[int, ...] = ()
        """The seats whose players did not see the game out, the first to go first. It is set as the game ends."""
        self.state = self.begin()

    @classmethod
    def version_of(cls, content: C, options: O) -> int:
        """Return the version of the rules that a set-up calls for, which is stored and exported with it."""
        return cls.version

    @abstractmethod
    def begin(self) -> S:
        """Set the game up. It also runs before a saved state is restored, so it may keep what the seed fixes."""

    @abstractmethod
    def prompt(self) -> Prompt | None:
        """Say what the game waits for, from public facts alone; None once it is over."""

    @abstractmethod
    def view(self, seat: int | None) -> V:
        """Return what a seat may know, or with None what a spectator may. Callers must not change it."""

    @abstractmethod
    def outcome(self) -> Outcome:
        """Sum up the finished game by its rules alone. `verdict` adds the forfeits."""

    @abstractmethod
    def result(self, names: Sequence[str]) -> dict[str, object]:
        """Return the figures that `jester replay --json` prints, finished or not."""

    def moves(self, seat: int) -> Sequence[str]:
        """List the moves of a seat that is being asked."""
        return ()

    def apply(self, seat: int, move: str) -> bool:
        """Make a legal move, and say whether it resolves the prompt."""
        raise RefusedError("This game has no moves to make.")

    def advance(self) -> None:
        """Do what follows a beat."""
        raise RefusedError("This game has no steps that play themselves.")

    def playing(self) -> Sequence[int]:
        """List the seats that may still have to decide something."""
        return ()

    def can_expel(self, seat: int) -> bool:
        """Return whether a seat has a place in standings, which it would keep even after leaving."""
        return False

    def expel(self, seat: int) -> None:
        """Take that place from a seat whose member has been kicked or barred."""
        raise RefusedError("This game keeps no standings.")

    def turn_number(self) -> int:
        """Return a number that stays the same through all the prompts of one turn, and is new for the next."""
        return self.number

    def contest(self) -> int | None:
        """Return the number of the contest that spectators may still call, if there is one."""
        return None

    def standard(self) -> bool:
        """Return whether the set-up is one that the host could not have rigged."""
        return True

    def feats(self, events: Sequence[Event]) -> Iterable[Feat]:
        """Find this ruleset's own achievements in a finished game's log."""
        return ()

    @staticmethod
    def bot(view: V, seat: int, legal: Sequence[str], dice: Dice) -> str:
        """Choose for a bot, from nothing but what its seat may know."""
        return dice.pick(legal)

    def ready(self) -> bool:
        """Return whether bots can move without slow work."""
        return True

    def prepare(self) -> None:
        """Do that slow work, and keep it. This runs in a worker thread, and must not touch the state."""
        return

    def objection(self, seat: int, move: str) -> str | None:
        """Say why a seat that is being asked may not make this move, where the board offers it to others."""
        return None

    def exclusion(self, seat: int) -> str | None:
        """Say why a seat is not asked in the present prompt, if there is more to it than whose turn it is."""
        return None

    def timeout_move(self, seat: int) -> str:
        """Choose for someone whose clock ran out."""
        return self.bot_move(seat)

    @property
    def resigned(self) -> int | None:
        """The seat whose forfeit ended a game of two before its rules did."""
        return self.forfeited[0] if self.forfeited and self.prompt() else None

    @property
    def over(self) -> bool:
        return bool(self.forfeited) or self.prompt() is None

    def can_resign(self, seat: int) -> bool:
        """Return whether this seat's leaving ends the game, as it does with two opposing seats."""
        return len(self.picks) == 2 and not self.cooperative and seat in self.playing()

    def verdict(self) -> Outcome:
        """Return the result of a game that is over. Forfeited seats come last, and their win passes to the next."""
        if (loser := self.resigned) is not None:
            return Outcome([1 + (seat == loser) for seat in range(2)], [1 - loser], None, 0)
        outcome, gone = self.outcome(), self.forfeited
        if not gone:
            return outcome
        stayed = [place for seat, place in enumerate(outcome.places) if seat not in gone]
        places = [
            max([len(stayed), *stayed]) + len(gone) - gone.index(seat) if seat in gone else place
            for seat, place in enumerate(outcome.places)
        ]
        winners = [seat for seat in outcome.winners if seat not in gone]
        if not (self.cooperative or self.pageant):  # Theirs are a side's place, and a place in a larger draw.
            places = [1 + sum(other < place for other in places) for place in places]
            first = [seat for seat, place in enumerate(places) if place == 1 and seat not in gone]
            drawn = outcome.places.count(1) > 1
            if not winners and len(first) == 1 and (outcome.winners or drawn):
                winners = first
        return replace(outcome, places=places, winners=winners)

    def legal(self, seat: int) -> Sequence[str]:
        prompt = self.prompt()
        return self.moves(seat) if prompt and seat in prompt.seats else ()

    def play(self, seat: int, move: str) -> None:
        if move not in (legal := self.legal(seat)):
            why = self.objection(seat, move) if legal else None
            raise RefusedError(why or later("That move is not open to you now. The board shows the ones that are."))
        if self.apply(seat, move):
            self.number += 1

    def step(self) -> None:
        self.advance()
        self.number += 1

    def bot_move(self, seat: int) -> str:
        return self.best_of(seat, self.moves(seat))

    def best_of(self, seat: int, legal: Sequence[str]) -> str:
        """Choose as a bot would among only these moves."""
        if len(legal) == 1:
            return legal[0]
        return self.bot(self.view(seat), seat, legal, Dice(self.seed, f"bot {seat} {self.number}"))

    def drain(self) -> list[Event]:
        """Hand over the events since the last call."""
        events, self.events = self.events, []
        return events

    def save(self) -> bytes:
        return msgspec.msgpack.encode(_Saved(self.number, self.dice.count, self.state, self.forfeited))

    def restore(self, saved: bytes) -> None:
        self.number, self.dice.count, self.state, self.forfeited = astuple(_decoder(self.types.state).decode(saved))
        self.events = []


class _Saved(Struct, Generic[S], array_like=True, omit_defaults=True):
    number: int
    dice_rolled: int
    state: S
    forfeited: tuple[int, ...] = ()


@cache
def _decoder(state: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(_Saved[state])


AnyGame = Game[Any, Any, Any, Any, Any]
Mode = type[AnyGame]
