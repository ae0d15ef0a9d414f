"""Spectators' calls on a whole game, which the league scores."""

from typing import NamedTuple


class Backing(NamedTuple):
    """A spectator's call on a game: the side's place among its sides, its chance then, and when, in milliseconds."""

    user_id: int
    name: str
    side: int
    chance: float
    called_at: int


class Backings(dict[int, Backing]):
    """A session's calls, by member."""
