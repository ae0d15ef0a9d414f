"""What a competition is set up with: its points, the host's options and the entrants."""

from collections.abc import Sequence
from typing import Literal

from bot.errors import InputError, RefusedError
from bot.games.dice import Dice
from bot.games.duel.showdown import Showdown
from bot.games.game import Mode
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.numbers import Amount, Data, Positive
from bot.games.seating import Seating

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 64
MOST_ROUNDS = 12
BEST_OF = 1, 3, 5
HOUR = 3600
MOST_ROUND_DAYS = 14
LONGEST_LIVE_CLOCK = 300


class Content(Data, frozen=True):
    """The points by place at tables of three, four and five, and the missed rounds that get an entrant dropped.

    `version` is that of the rules. Version 2 takes account of who came and who played, in byes and in places.
    """

    place_points: tuple[tuple[Amount, ...], ...]
    absences: Positive
    version: Literal[1, 2] = 1


class Options(Data, frozen=True):
    """The host's choices. Left out, `rounds` suits the field and `clock`, a turn's seconds, is the server's.

    With `round_time`, in seconds, it runs over days: each pair plays when it likes before the round's deadline.
    """

    game: Literal["showdown", "backstab"] = "showdown"
    format: Literal["swiss", "knockout"] = "swiss"
    rounds: int | None = None
    best_of: int = 1
    name: str | None = None
    clock: int | None = None
    round_time: int | None = None

    @property
    def mode(self) -> Mode:
        """The ruleset that the tables play."""
        return Showdown if self.in_pairs else Backstab

    @property
    def in_pairs(self) -> bool:
        return self.game == "showdown"

    @property
    def knockout(self) -> bool:
        return self.format == "knockout"

    def check(self) -> None:
        if self.rounds is not None and self.knockout:
            raise InputError("A knockout has as many rounds as its field needs. Leave out rounds, or choose Swiss.")
        if self.rounds is not None and not 1 <= self.rounds <= MOST_ROUNDS:
            raise InputError(
                "A Swiss has 1 to {most_rounds} rounds, not {rounds}.", most_rounds=MOST_ROUNDS, rounds=self.rounds
            )
        if self.best_of not in BEST_OF:
            raise InputError("A match is the best of 1, 3 or 5 games, not {best_of}.", best_of=self.best_of)
        if self.best_of > 1 and not self.in_pairs:
            raise InputError("A Backstab table plays one game a round. Leave out best_of, or choose Showdown.")
        if self.round_time is not None:
            self._check_round_time(self.round_time)

    def _check_round_time(self, seconds: int) -> None:
        if not self.in_pairs:
            raise InputError(
                "A Backstab table needs three to five players at once, so it cannot wait days for them. "
                "Leave out round_time, or choose Showdown."
            )
        if not HOUR <= seconds <= MOST_ROUND_DAYS * 24 * HOUR:
            raise InputError(
                "A round lasts from 1 hour to {most_round_days} days. Try a round_time such as 2 days.",
                most_round_days=MOST_ROUND_DAYS,
            )
        if self.clock and self.clock > LONGEST_LIVE_CLOCK:
            raise InputError(
                "With round_time, a pair plays at live speed. Leave out clock, or choose {minutes} minutes or less.",
                minutes=LONGEST_LIVE_CLOCK // 60,
            )


class Entrant(Data, frozen=True):
    """An entrant's rating at the game that is played, which seeds them."""

    rating: int = 1000


class Entries(Seating[Content, Options, Entrant]):
    """Members only. The start seats them by rating, so seat 0 is the top seed."""

    bots = False

    def limits(self) -> tuple[int, int]:
        return FEWEST_ENTRANTS, MOST_ENTRANTS

    def host_may_watch(self) -> bool:
        return True

    def newcomer(self, taken: Sequence[Entrant], dice: Dice) -> Entrant:
        return Entrant()

    def choose(self, pick: Entrant, others: Sequence[Entrant], choice: str) -> Entrant:
        raise RefusedError("There is nothing to choose here. You choose what to play as at each table.")

    def check(self, picks: Sequence[Entrant]) -> None:
        self.options.check()
        self.check_count(picks)

    def arrange(self, picks: Sequence[Entrant], dice: Dice) -> tuple[Options, list[tuple[int | None, Entrant]]]:
        options, shuffled = super().arrange(picks, dice)
        return options, sorted(shuffled, key=lambda entry: -entry[1].rating)
