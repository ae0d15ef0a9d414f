"""Skill, by the Weng-Lin form of the Bradley-Terry model."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

START, SCALE = 1000, 20
_MU = 25.0


class Skill(NamedTuple):
    """The best guess at a member's strength, and the doubt about it."""

    mu: float = _MU
    sigma: float = _MU / 3

    @property
    def rating(self) -> int:
        """The figure shown. It leaves the doubt out, so that a loss never raises it."""
        return START + round(SCALE * (self.mu - _MU))


def rerated(own: Skill, beaten: Sequence[Skill], beaten_by: Sequence[Skill], tied: Sequence[Skill] = ()) -> Skill:
    """Learn from one game. Its results share one run of luck, so each counts for less at a bigger table."""
    from openskill.models import BradleyTerryFull  # Imported late: many processes never rate a game.

    model, field = BradleyTerryFull(), [*beaten_by, own, *tied, *beaten]
    ranks: list[float] = [*range(len(beaten_by)), *(len(beaten_by) for _ in (own, *tied))]
    ranks += range(len(ranks), len(field))
    after = model.rate([[model.rating(*skill)] for skill in field], ranks=ranks)[len(beaten_by)][0]
    weight = 1 / sqrt(len(field) - 1)
    return Skill(own.mu + weight * (after.mu - own.mu), own.sigma + weight * (after.sigma - own.sigma))
