"""Which picture shows a competition, and who goes on it. Pillow is imported only when one is drawn."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.language import tr, trc
from bot.render.cards import Drawing, Picture
from bot.render.look import Cast
from bot.render.pictures.contender import Contender
from bot.render.pictures.finale import MOST_PLACINGS, Placing, finale_picture
from bot.render.text import clip, listed
from cogs.competition.cards.words import score
from cogs.competition.rules.knockout import bracket_order
from cogs.competition.rules.schedule import bracket_rounds
from cogs.competition.rules.state import Round, Standing

_LONGEST_ALT = 999
_ROOMY_ROUNDS, _MOST_ROUNDS = 4, 5
"""The rounds of a bracket that one wing holds, and that two do."""


class Cell(NamedTuple):
    """One round's result: a letter or digit, and the opponent's place in this table if there was just one."""

    kind: Literal["won", "lost", "placed", "missed", "none"]
    mark: str
    opponent: int = 0


class Line(NamedTuple):
    """An entrant, with a fallback for a name that the font cannot draw. One who is `out` plays no more."""

    name: str
    fallback: str
    cells: Sequence[Cell]
    points: int
    tie_break: float
    out: bool


def round_picture(cast: Cast, rounds: Sequence[Round], standings: Sequence[Standing]) -> Picture:
    """Show the competition after these rounds: as a bracket if it has one, and else as a cross-table."""
    has_bracket = cast.options.knockout and cast.options.in_pairs and len(standings) > 2
    return (_bracket if has_bracket else _cross_table)(cast, rounds, standings)


def podium_picture(cast: Cast, title: str, standings: Sequence[Standing]) -> Picture:
    best = [one for one in standings if one.status != "removed" and not one.no_show][:MOST_PLACINGS] or standings[:1]
    placings = [
        Placing(
            cast.names[one.seat], _fallback(cast, one.seat), score(cast.options, one), arms=cast.regalia(one.seat).arms
        )
        for one in best
    ]
    return finale_picture(title, placings)


def _fallback(cast: Cast, seat: int) -> str:
    return cast.username(seat) or tr("Seed {number}", number=seat + 1)


def _bracket(cast: Cast, rounds: Sequence[Round], standings: Sequence[Standing]) -> Picture:
    """Show the last 32 at most, and only the last 16 once they have played."""
    total = bracket_rounds(len(standings))
    left_off = max(total - (_ROOMY_ROUNDS if len(rounds) > total - _ROOMY_ROUNDS else _MOST_ROUNDS), 0)
    advanced = [seat for one in rounds for seat in (*one.byes, *(match.winner for match in one.matches))]
    order, span = bracket_order(len(standings)), 2**left_off
    field = [
        next(
            (seat for seat in order[top : top + span] if seat < len(standings) and advanced.count(seat) >= left_off),
            None,
        )
        for top in range(0, len(order), span)
    ]
    still_in = [one.seat for one in standings if one.status == "in"]
    title = tr("The last {count}", count=len(field)) if left_off else tr("The bracket")

    def contender(seat: int) -> Contender:
        wins = advanced.count(seat) - left_off
        return Contender(
            cast.names[seat],
            _fallback(cast, seat),
            tr("Seed {number}", number=seat + 1),
            wins,
            out=seat not in still_in,
        )

    contenders = [None if seat is None else contender(seat) for seat in field]
    draw = Drawing("bot.render.pictures.bracket", "bracket", (title, contenders, (), tr("Champion"), tr("Bye")))
    news = (
        tr("Still in: {name}.", name=listed(cast.names[seat] for seat in still_in))
        if still_in
        else tr("Nobody is left.")
    )
    alt = clip(
        tr("{title} after round {round}, as a knock-out tree. {news}", title=title, round=len(rounds), news=news),
        _LONGEST_ALT,
    )
    return Picture(f"bracket-after-{len(rounds)}.png", alt, draw)


def _cross_table(cast: Cast, rounds: Sequence[Round], standings: Sequence[Standing]) -> Picture:
    title, options = tr("Standings after round {round}", round=len(rounds)), cast.options
    places = {one.seat: one.place for one in standings}

    def cell(played: Round, seat: int) -> Cell:
        if (match := played.match_of(seat)) is None:
            return Cell("won", trc("initial of bye", "B")) if seat in played.byes else Cell("none", "")
        if not (place := match.place_of(seat)):
            return Cell("missed", "–")
        if not options.in_pairs:
            return Cell("won" if place == 1 else "placed", str(place))
        opponent = places[match.seats[1 - match.seats.index(seat)]]
        return (
            Cell("won", trc("initial of won", "W"), opponent)
            if place == 1
            else Cell("lost", trc("initial of lost", "L"), opponent)
        )

    lines = [
        Line(
            cast.names[one.seat], _fallback(cast, one.seat), [cell(played, one.seat) for played in rounds],
            one.points, one.opponents, one.status != "in",
        )
        for one in standings
    ]  # fmt: skip
    legend = (
        tr("W won · L lost · B bye · – no result") if options.in_pairs else tr("Places at each table · – no result")
    )
    draw = Drawing("cogs.competition.cards.cross_table", "cross_table", (title, lines, legend, not options.knockout))
    ranking = "; ".join(cast.names[one.seat] + ("" if options.knockout else f", {one.points}") for one in standings)
    alt = clip(tr("{title}, as a cross-table, best first: {ranking}.", title=title, ranking=ranking), _LONGEST_ALT)
    return Picture(f"standings-after-{len(rounds)}.png", alt, draw)
