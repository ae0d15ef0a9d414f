"""Showdown's awards, the best story first."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.games.duel.classic import SEATS
from bot.games.duel.showdown import Clashed, victor_of


def awards(names: Sequence[str], clashes: Sequence[Clashed]) -> Iterator[str]:
    """`names` are escaped."""
    victors = groupby(victor_of(clash.moves) for clash in clashes)
    run, reader = max(((len([*turns]), seat) for seat, turns in victors if seat is not None), default=(0, 0))
    if run > 1:
        yield f"🔮 **Best read:** {names[reader]} outguessed {names[1 - reader]} {run} turns running."
    losses = [(one.before[seat].hp - one.after[seat].hp, one.turn, seat) for one in clashes for seat in SEATS]
    lost, turn, victim = max(losses, default=(0, 0, 0))
    if lost:
        yield f"💥 **Costliest turn:** {names[victim]} lost {lost} HP on turn {turn}."
