"""What stands out in a Showdown, for the Jester's remarks and for its awards, the most telling first."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.games.duel.clash import GUARD
from bot.games.duel.classic import SEATS
from bot.games.duel.roster import Champion
from bot.games.duel.showdown import Clashed, Won, victor_of
from bot.language import tr, trn
from bot.render.text import applicable

RUN, RUT, FAR_BEHIND = 3, 4, 0.3


def _deficit(clash: Clashed, champions: Sequence[Champion], seat: int) -> float:
    """Return how far a seat trails after a clash, as a share of full health."""
    ours, theirs = (clash.after[one].hp / champions[one].hp for one in (seat, 1 - seat))
    return theirs - ours


def _trailed(clashes: Sequence[Clashed], champions: Sequence[Champion], seat: int) -> bool:
    return any(_deficit(clash, champions, seat) >= FAR_BEHIND for clash in clashes)


def moments(clashes: Sequence[Clashed], champions: Sequence[Champion]) -> Iterator[tuple[str, int]]:
    """Yield each situation that the last clash brought about, and the seat that it concerns."""
    last, run = clashes[-1], clashes[-RUN:]
    for seat in SEATS:
        if _deficit(last, champions, seat) < 0 and _trailed(clashes, champions, seat):
            yield "turnaround", seat
        if [victor_of(clash.moves) for clash in run] == [seat] * RUN:
            yield "streak", seat
    if sum(clash.moves[0] == clash.moves[1] for clash in run) == RUN:
        yield "like_minds", 0
    locked = None if (victor := victor_of(last.moves)) is None else 1 - victor
    for seat in SEATS:
        if [clash.moves[seat] for clash in clashes[-RUT:]] == [last.moves[seat]] * RUT and seat != locked:
            yield "rut", seat
    if last.moves == (GUARD, GUARD):
        yield "pelted", 0
    for seat in SEATS:
        if last.after[seat].hp <= champions[1 - seat].strike:
            yield "brink", seat


def ending(clashes: Sequence[Clashed], champions: Sequence[Champion], end: Won) -> list[str]:
    victors = {victor_of(clash.moves) for clash in clashes}
    narrow = end.stances[end.winner].hp <= champions[1 - end.winner].strike
    return applicable(
        (_trailed(clashes, champions, end.winner), "comeback"),
        (victors - {None} == {end.winner}, "never_outguessed"),
        (narrow, "narrow_victory"),
        (not narrow, "victory"),
    )


def awards(names: Sequence[str], clashes: Sequence[Clashed]) -> Iterator[str]:
    """Yield a line for each award. `names` are escaped."""
    victors = groupby(victor_of(clash.moves) for clash in clashes)
    run, reader = max(((len([*turns]), seat) for seat, turns in victors if seat is not None), default=(0, 0))
    if run > 1:
        yield trn(
            "🔮 **Best read:** {name} outguessed {name2} {count} turn running.",
            "🔮 **Best read:** {name} outguessed {name2} {count} turns running.",
            run,
            name=names[reader],
            name2=names[1 - reader],
        )
    losses = [(one.before[seat].hp - one.after[seat].hp, one.turn, seat) for one in clashes for seat in SEATS]
    lost, turn, victim = max(losses, default=(0, 0, 0))
    if lost:
        yield tr(
            "💥 **Costliest turn:** {name} lost {lost} HP on turn {turn}.", name=names[victim], lost=lost, turn=turn
        )
