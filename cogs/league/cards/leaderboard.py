"""The leaderboards."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from bot.games.game import Mode
from bot.games.registry import find_mode
from bot.language import later, number, tr, trn
from bot.render.cards import Button, Card, Choice, Field, Select
from bot.render.look import look_of
from bot.render.text import INDENT, escape, ordinal, scored_place
from bot.sessions.competition import CUP
from cogs.league import boards
from cogs.league.boards import ALL_TIME, Cursor, Page
from cogs.league.calendar import month_name
from cogs.league.cards.postscript import signed
from cogs.league.scoring.ratings import START
from cogs.league.store.standings import PLACES_COUNTED, Line

_POINTS = later("A win with another member at the table is a point. Only a pair's first three games in a day count.")
_EARLIER, _LATER = "Previous", "Next"  # In the ids of disabled buttons.


class Board(NamedTuple):
    """How a board is shown. `score` words a line's score, and `monthly` does where a month's reads differently."""

    name: str
    emoji: str
    note: str
    empty: str
    played: Callable[[int], str] = lambda count: trn("{count} game", "{count} games", count)
    score: Callable[[int], str] = lambda score: trn("{count} pt", "{count} pts", score)
    monthly: Callable[[int], str] | None = None


def name_of(mode: Mode) -> str:
    look = look_of(mode)
    return tr(look.title if mode is find_mode(mode.game) else look.variant)


def _board_of(mode: Mode) -> Board:
    name, emoji = name_of(mode), look_of(mode).emoji
    if mode.scored:
        note = tr("Your first run of each day adds its score, alone or in company.")
        return Board(
            name,
            emoji,
            note,
            tr("Nobody has finished a run. Start one with `/play`."),
            lambda count: trn("{count} run", "{count} runs", count),
        )
    if not mode.rated:
        return Board(name, emoji, tr(_POINTS), tr("Nobody has finished this game. Start one with `/play`."))
    note = tr(
        "Ratings start at {start}. Games against bots, and a pair's fourth game in a day, earn nothing.", start=START
    )
    empty = tr("Nobody has played a rated game, which takes two members. Start one with `/play`.")
    return Board(
        name,
        emoji,
        note,
        empty,
        lambda count: trn("{count} rated game", "{count} rated games", count),
        score=lambda score: str(START + score),
        monthly=signed,
    )


def all_boards() -> dict[str, Board]:
    """Return every leaderboard by its key, in the order of the menu."""
    return {
        boards.OVERVIEW: Board(
            tr("Overview"),
            "🃏",
            " ".join([tr(_POINTS), tr("Runs' scores are on the Gauntlet's board.")]),
            tr("Nobody has finished a game. Start one with `/play`."),
        ),
        **{boards.ranking_board(mode): _board_of(mode) for mode in boards.played_modes()},
        boards.PREDICTIONS: Board(
            tr("Predictions"),
            "🔮",
            tr("The longer the odds, the more a right call pays."),
            tr("Nobody has called a winner. Press **Watch** on a game, or back a fighter during `/tournament start`."),
            lambda count: trn("{count} call", "{count} calls", count),
        ),
        CUP: Board(
            tr("Cup season"),
            "🏆",
            tr("A cup pays 10, 7, 5 and 3 points down to the last eight, and 1 for entering."),
            tr("No cup has been played. A moderator can set one up with `/settings cup`."),
            lambda count: trn("{count} cup", "{count} cups", count),
        ),
    }


def record_text(won: int, drawn: int, played: str) -> str:
    return (
        tr("won {won} and drew {drawn} of {played}", won=number(won), drawn=number(drawn), played=played)
        if drawn
        else tr("won {won} of {played}", won=number(won), played=played)
    )


def _line(board: Board, period: str, place: str, line: Line) -> str:
    score = (board.monthly if board.monthly and period != ALL_TIME else board.score)(line.score)
    record = record_text(line.won, line.drawn, board.played(line.played))
    return f"{place} {escape(line.name)} · **{score}**\n{INDENT}{record}"


def _own_field(board: Board, period: str, rank: int, line: Line, *, shared: bool) -> Field:
    place = (
        tr("**Below {place}**", place=ordinal(PLACES_COUNTED))
        if rank > PLACES_COUNTED
        else scored_place(rank, line.score)
    )
    return Field(tr("Shared by") if shared else tr("Your place"), _line(board, period, place, line))


def leaderboard_card(
    key: str,
    period: str,
    month: str,
    seasons: Sequence[str],
    page: Page,
    own: tuple[int, Line] | None,
    *,
    played: Collection[str],
    shared: bool = False,
) -> Card:
    """Show a page, and the asker's `own` line. Controls lead to this `month`, past `seasons` and `played` boards."""
    listing = all_boards()
    board = listing[key]
    when = tr("All time") if period == ALL_TIME else month_name(period)
    lines = [_line(board, period, scored_place(rank, line.score), line) for rank, line in page.lines]

    def page_button(side: str, label: str, cursor: Cursor | None) -> Button:
        where = ",".join(map(str, cursor)) if cursor else side
        return Button(f"standings:{key}:{period}:{where}", label, disabled=cursor is None)

    periods = {month: tr("This month"), ALL_TIME: tr("All time")}
    others = [Button(f"standings:{key}:{one}:", label) for one, label in periods.items() if one != period]
    paged = page.earlier or page.later
    turns = (
        [page_button(_EARLIER, tr("Previous"), page.earlier), page_button(_LATER, tr("Next"), page.later)]
        if paged
        else []
    )
    offered = {one: each for one, each in listing.items() if one in played or one in (key, boards.OVERVIEW)}
    choices = [Choice(f"{one}:{period}:", each.name, None, each.emoji, one == key) for one, each in offered.items()]
    menus = [Select("standings", tr("Another board"), choices)] if len(choices) > 1 else []
    past = [Choice(f"{key}:{one}:", month_name(one), chosen=one == period) for one in seasons]
    menus += [Select("standings:season", tr("A past season"), past)] if past else []
    return Card(
        f"{board.emoji} {board.name} · {when}",
        "\n".join(lines) or (board.empty if period == ALL_TIME else tr("Nobody is on this board for the month.")),
        fields=[_own_field(board, period, *own, shared=shared)] if own else [],
        footer=board.note,
        rows=[*menus, [*turns, *others]],
    )
