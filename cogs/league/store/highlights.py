"""The rivalries and upsets that each game's settlement adds to its month."""

from typing import NamedTuple

from bot.store.engines.base import Statement
from cogs.league.store.results import Book


class Upset(NamedTuple):
    """A win against the odds. `own` and `theirs` are the two members' figures before it, by the `measure` named."""

    user_id: int
    rival_id: int
    surprise: int
    board: str
    measure: str
    own: int
    theirs: int


def add_meeting(low: Book, high: Book, period: str, *, ahead: bool) -> Statement:
    """Count a game between two members. `ahead` is from the side of the one with the lower id."""
    sums = ", ".join(f"{one} = season_rivalries.{one} + excluded.{one}" for one in ("games", "ahead"))
    conflict = f"ON CONFLICT (guild_id, period, user_id, rival_id) DO UPDATE SET {sums}"
    return low.against(high, "season_rivalries", conflict, period=period, games=1, ahead=int(ahead))


def add_upset(winner: Book, loser: Book, period: str, upset: Upset) -> Statement:
    """Keep an upset, unless this winner has had a greater one over this loser in the season."""
    figures = dict(zip(Upset._fields[2:], upset[2:], strict=True))
    conflict = (
        "ON CONFLICT (guild_id, period, user_id, rival_id) DO UPDATE SET "
        + ", ".join(f"{one} = excluded.{one}" for one in figures)
        + " WHERE excluded.surprise > season_upsets.surprise"
    )
    return winner.against(loser, "season_upsets", conflict, period=period, **figures)
