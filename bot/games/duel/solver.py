"""Showdown solved: the chance of winning from every position of a pairing, when both play their best."""

from array import array
from collections import OrderedDict
from itertools import product
from threading import Lock

from bot.games.duel.clash import BEATS, FALLEN, MOVES, Matchup, Stance
from bot.games.duel.matrix import values

KEPT = 16
"""How many solved pairings stay in memory. The largest, Knight against Knight, takes 735 kB and about 0.4 s."""
_CLASHES = list(product(MOVES, MOVES))
# A position has seven chances, as `values` orders them: nothing locked, each of our moves, each of theirs.
_SLOTS = 7
_SLOT_AFTER = [
    1 + MOVES.index(ours) if BEATS[theirs] == ours else 4 + MOVES.index(theirs) if BEATS[ours] == theirs else 0
    for ours, theirs in _CLASHES
]
_SUDDEN_DEATH = [0.5 if ours == theirs else float(BEATS[ours] == theirs) for ours, theirs in _CLASHES]


def _stances(matchup: Matchup) -> list[Stance]:
    own = matchup.own
    cursed, poised = sorted({False, matchup.foe.curse > 0}), sorted({False, own.doubles})
    return [FALLEN, *(Stance(*one) for one in product(range(1, own.hp + 1), range(own.shield + 1), cursed, poised))]


class Solution:
    """One pairing's chances for its `own` side, at four bytes each."""

    def __init__(self, matchup: Matchup) -> None:
        self.matchup = matchup
        ours, theirs = _stances(matchup), _stances(matchup.turned())
        # A position's place in the array is the sum of an offset for each side.
        self._our_offsets = {stance: nth * len(theirs) * _SLOTS for nth, stance in enumerate(ours)}
        self._their_offsets = {stance: nth * _SLOTS for nth, stance in enumerate(theirs)}
        self._chances = array("f", values(_SUDDEN_DEATH))
        self._chances.extend([0.0] * _SLOTS * (len(theirs) - 1))
        self._chances.extend(array("f", [1.0] * _SLOTS * len(theirs)) * (len(ours) - 1))
        self._fill(ours[1:], theirs[1:])

    def _our_steps(self, stance: Stance, *, foe_poised: bool) -> list[int]:
        after = self.matchup.after
        return [
            self._our_offsets[after(stance, ours, theirs, foe_poised=foe_poised)] + slot
            for (ours, theirs), slot in zip(_CLASHES, _SLOT_AFTER, strict=True)
        ]

    def _their_steps(self, stance: Stance, *, foe_poised: bool) -> list[int]:
        after = self.matchup.turned().after
        return [self._their_offsets[after(stance, theirs, ours, foe_poised=foe_poised)] for ours, theirs in _CLASHES]

    def _fill(self, ours: list[Stance], theirs: list[Stance]) -> None:
        """Work up from the weakest positions: a turn always costs someone HP, or else shield."""
        our_flags, their_flags = {one.poised for one in ours}, {one.poised for one in theirs}
        our_steps = [{flag: self._our_steps(one, foe_poised=flag) for flag in their_flags} for one in ours]
        their_steps = [{flag: self._their_steps(one, foe_poised=flag) for flag in our_flags} for one in theirs]
        order = sorted(
            (own.hp + foe.hp, own.shield + foe.shield, row, column)
            for row, own in enumerate(ours)
            for column, foe in enumerate(theirs)
        )
        chances = self._chances
        for _, _, row, column in order:
            own, foe = ours[row], theirs[column]
            steps = zip(our_steps[row][foe.poised], their_steps[column][own.poised], strict=True)
            start = self._our_offsets[own] + self._their_offsets[foe]
            chances[start : start + _SLOTS] = array("f", values([chances[one + other] for one, other in steps]))

    def cells(self, own: Stance, foe: Stance) -> list[float]:
        """Return our chance after each pair of moves."""
        if own == foe == FALLEN:
            return _SUDDEN_DEATH
        steps = self._our_steps(own, foe_poised=foe.poised), self._their_steps(foe, foe_poised=own.poised)
        return [self._chances[one + other] for one, other in zip(*steps, strict=True)]


_solved: OrderedDict[Matchup, Solution] = OrderedDict()
_solving = Lock()


def _kept(matchup: Matchup) -> Solution | None:
    return _solved.get(matchup) or _solved.get(matchup.turned())


def is_solved(matchup: Matchup) -> bool:
    return _kept(matchup) is not None


def solve(matchup: Matchup) -> Solution:
    """Return the pairing's solution, which may be from either side; this blocks unless it is among those kept."""
    if solution := _kept(matchup):
        return solution
    with _solving:
        solution = _kept(matchup) or Solution(matchup)
        _solved[solution.matchup] = solution
        if len(_solved) > KEPT:
            _solved.popitem(last=False)
    return solution


def prospects(matchup: Matchup, own: Stance, foe: Stance) -> dict[tuple[str, str], float]:
    """Return our chance of winning after each (our move, their move)."""
    solution = solve(matchup)
    if solution.matchup == matchup:
        return dict(zip(_CLASHES, solution.cells(own, foe), strict=True))
    return {clash[::-1]: 1 - chance for clash, chance in zip(_CLASHES, solution.cells(foe, own), strict=True)}
