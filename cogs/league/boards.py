"""The leaderboards, by the keys that they are stored under, and their pages."""

from typing import NamedTuple

from bot.games import registry
from bot.games.game import Mode
from bot.games.ranking import shared_places
from bot.store.database import Database
from cogs.league.store import standings as sql
from cogs.league.store.standings import Line

OVERVIEW, PREDICTIONS = "overview", "predictions"
COMPETITIONS = "competitions"
"""Counts the competitions that a member saw out, and won. Profiles show it."""
SCORED = ".scored"
"""Ends the key of a board that totals scores. Commands and old buttons name such a board without it."""
ALL_TIME = "all"
PAGE = 10


def played_modes() -> list[Mode]:
    """List the rulesets that members play, and so have a board. The others are only watched."""
    return [mode for mode in registry.listed_modes() if not mode.seating.watched]


def record_board(mode: Mode) -> str:
    return f"{mode.game}.{mode.rules}"


def ranking_board(mode: Mode) -> str:
    """Return the board that ranks a ruleset. A rated one's holds only the games that moved a rating."""
    if mode.scored:
        return record_board(mode) + SCORED
    return f"{record_board(mode)}.rated" if mode.rated else record_board(mode)


class Cursor(NamedTuple):
    """Where a page starts: the line just outside it, and whether to read down or up."""

    down: int
    score: int
    won: int
    user_id: int

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        """Read a button's cursor. Buttons from earlier releases have a place after `down`, which is ignored."""
        down, *rest = map(int, text.split(","))
        return cls(down, *rest[-3:])


class Page(NamedTuple):
    """Lines with their places, and the cursors of the pages on either side."""

    lines: list[tuple[int, Line]]
    earlier: Cursor | None
    later: Cursor | None


async def page_of(database: Database, guild_id: int, board: str, period: str, cursor: Cursor | None = None) -> Page:
    """Read a page. Its places are counted from the top, so the cost depends only on how far a member has paged."""
    down = cursor is None or bool(cursor.down)
    found = await sql.lines(database, guild_id, board, period, cursor and cursor[1:], PAGE + 1, down=down)
    if cursor and (not found or (not down and len(found) <= PAGE)):
        return await page_of(database, guild_id, board, period)
    lines = sorted(found[:PAGE], reverse=True)
    places = shared_places(line[:2] for line in lines)
    if cursor:
        better = await sql.count_above(database, guild_id, board, period, lines[0][:2])
        before = await sql.count_above(database, guild_id, board, period, lines[0][:3])
        places = [place + (better if place == 1 else before) for place in places]
    earlier = Cursor(0, *lines[0][:3]) if cursor else None
    later = Cursor(1, *lines[-1][:3]) if len(found) > PAGE else None
    return Page([*zip(places, lines, strict=True)], earlier, later)
