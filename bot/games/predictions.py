"""Scoring spectators' predictions, and the Jester's."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.games.game import Contest
from bot.language import tr

STAKE, MOST_POINTS = 10, 100


@dataclass(slots=True)
class Predictions:
    """A game's spectators: each one's name, and for each contest the side that each has called."""

    names: dict[int, str] = field(default_factory=dict)
    calls: dict[int, dict[int, int]] = field(default_factory=dict)

    def add(self, contest: int, user_id: int, name: str, side: int) -> None:
        self.names[user_id] = name
        self.calls.setdefault(contest, {})[user_id] = side

    def tally(self, contest: int) -> tuple[int, int]:
        sides = list(self.calls.get(contest, {}).values())
        return sides.count(0), sides.count(1)


@dataclass(slots=True)
class PredictionScore:
    """A spectator's score; with no user, the Jester's."""

    user_id: int | None
    name: str
    points: int = 0
    right: int = 0
    called: int = 0

    def call(self, contest: Contest, side: int) -> None:
        self.called += 1
        if side == contest.winner:
            self.right += 1
            self.points += points(contest.chance)


def points(chance: float) -> int:
    """Pay fair odds, up to a cap: no side is the better bet until it is a very long shot."""
    return MOST_POINTS if chance * MOST_POINTS <= STAKE else round(STAKE / chance)


def ranking(contests: Sequence[Contest], predictions: Predictions) -> list[PredictionScore]:
    """Rank spectators and the Jester, best first. He is scored only where somebody else called too, and loses ties."""
    jester = PredictionScore(None, tr("The Jester"))
    scores = {user: PredictionScore(user, name) for user, name in predictions.names.items()}
    for number, contest in enumerate(contests):
        if calls := dict(predictions.calls.get(number, {})):
            jester.call(contest, contest.favourite)
            for user, side in calls.items():
                scores[user].call(contest, side)
    called = [one for one in (*scores.values(), jester) if one.called]
    return sorted(called, key=lambda one: -one.points)
