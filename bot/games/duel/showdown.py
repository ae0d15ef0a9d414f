"""Showdown: both choose a move in secret, and the two are revealed together."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from bot.games.dice import Dice
from bot.games.duel import solver
from bot.games.duel.champions import Options, Pick
from bot.games.duel.clash import BEATS, Matchup, Stance, move_label, open_moves
from bot.games.duel.classic import SEATS
from bot.games.duel.matrix import equilibrium
from bot.games.duel.roster import Content, ShowdownSeating
from bot.games.game import Event, Feat, Game, Outcome, Prompt, Types
from bot.language import tr

_GRAIN = 1 << 30
_MIND_READING = 3


class Faced(Event, frozen=True):
    """The champions take the field."""

    stances: tuple[Stance, ...]


class Clashed(Event, frozen=True):
    """Both moves of a turn, and the stances before and after them."""

    turn: int
    moves: tuple[str, ...]
    before: tuple[Stance, ...]
    after: tuple[Stance, ...]


class Won(Event, frozen=True):
    """The end; `tossed` if sudden death ran so long that a coin decided."""

    winner: int
    turns: int
    stances: tuple[Stance, ...]
    tossed: bool


class State(Struct, array_like=True):
    """The field after `turns` turns. Only `chosen` is secret; `last` has the moves revealed last."""

    stances: tuple[Stance, ...]
    chosen: list[str | None]
    last: tuple[str, ...] = ()
    turns: int = 0
    ties: int = 0
    winner: int | None = None


class View(Struct, frozen=True):
    """The field, with who has chosen; `choice` is the viewer's own."""

    matchups: tuple[Matchup, ...]
    bot_care: int
    stances: tuple[Stance, ...]
    locked: tuple[str | None, ...]
    decided: tuple[bool, ...]
    choice: str | None
    last: tuple[str, ...]
    turns: int
    winner: int | None


def matchups_of(content: Content, picks: Sequence[Pick]) -> tuple[Matchup, ...]:
    """Return the pairing as each seat sees it."""
    first, second = (content.champions[pick.champion] for pick in picks)
    return Matchup(first, second, content.pelt), Matchup(second, first, content.pelt)


def victor_of(moves: Sequence[str]) -> int | None:
    """Return the seat whose move beats the other's."""
    return next((seat for seat, move in enumerate(moves) if BEATS[move] == moves[1 - seat]), None)


class Showdown(Game[Content, Options, Pick, State, View]):
    """The Showdown rules."""

    game = "duel"
    rules = "showdown"
    rated = True
    types = Types(Content, Options, Pick, State, (Faced, Clashed, Won))
    seating = ShowdownSeating

    def begin(self) -> State:
        self.matchups = matchups_of(self.content, self.picks)
        stances = tuple(Stance(one.own.hp, one.own.shield) for one in self.matchups)
        self.events.append(Faced(stances))
        return State(stances, [None, None])

    def prompt(self) -> Prompt | None:
        if self.state.winner is not None:
            return None
        return Prompt("turn", tuple(seat for seat in SEATS if self.state.chosen[seat] is None), together=True)

    def playing(self) -> Sequence[int]:
        return SEATS if self.state.winner is None else ()

    def view(self, seat: int | None) -> View:
        state = self.state
        return View(
            self.matchups,
            self.content.bot_care,
            state.stances,
            tuple(map(self._locked, SEATS)),
            tuple(move is not None for move in state.chosen),
            None if seat is None else state.chosen[seat],
            state.last,
            state.turns,
            state.winner,
        )

    def moves(self, seat: int) -> Sequence[str]:
        return open_moves(self._locked(seat))

    def objection(self, seat: int, move: str) -> str | None:
        if move != self._locked(seat):
            return None
        first, second = map(move_label, self.moves(seat))
        return tr(
            "Your {move} was beaten last turn, so it is locked for now. Choose {first} or {second}.",
            move=move_label(move),
            first=first,
            second=second,
        )

    def exclusion(self, seat: int) -> str | None:
        return tr("You have chosen already.") if self.state.chosen[seat] else None

    def apply(self, seat: int, move: str) -> bool:
        self.state.chosen[seat] = move
        moves = tuple(filter(None, self.state.chosen))
        if len(moves) < len(SEATS):
            return False
        self._clash(moves)
        return True

    def ready(self) -> bool:
        return solver.is_solved(self.matchups[0])

    def prepare(self) -> None:
        solver.solve(self.matchups[0])

    @staticmethod
    def bot(view: View, seat: int, legal: Sequence[str], dice: Dice) -> str:
        chances = solver.prospects(view.matchups[seat], view.stances[seat], view.stances[1 - seat])
        matrix = [[chances[move, reply] for reply in open_moves(view.locked[1 - seat])] for move in legal]
        if not dice.chance(view.bot_care):
            return legal[matrix.index(max(matrix, key=sum))]
        roll = dice.below(_GRAIN) / _GRAIN
        for move, share in zip(legal[:-1], equilibrium(matrix), strict=False):
            roll -= share
            if roll < 0:
                return move
        return legal[-1]

    def feats(self, events: Sequence[Event]) -> Iterable[Feat]:
        clashes = [event for event in events if isinstance(event, Clashed)]
        for seat, run in groupby(victor_of(clash.moves) for clash in clashes):
            if seat is not None and len(list(run)) >= _MIND_READING:
                yield seat, "mind_reader"
        if not any(stance.hp for stance in clashes[-1].before) and not self._tossed():
            yield self.outcome().winners[0], "sudden_death"

    def outcome(self) -> Outcome:
        winner = self.state.winner
        assert winner is not None
        places = [1 + (seat != winner) for seat in SEATS]
        return Outcome(places, [winner], self.picks[winner].champion, self.state.turns, capped=self._tossed())

    def result(self, names: Sequence[str]) -> dict[str, object]:
        state = self.state
        return {"winner": state.winner, "turns": state.turns, "hp": [stance.hp for stance in state.stances]}

    def _locked(self, seat: int) -> str | None:
        return self.state.last[seat] if victor_of(self.state.last) == 1 - seat else None

    def _tossed(self) -> bool:
        return self.state.ties == self.content.sudden_turns

    def _clash(self, moves: tuple[str, ...]) -> None:
        state, before = self.state, self.state.stances
        state.chosen, state.last, state.turns = [None, None], moves, state.turns + 1
        if any(stance.hp for stance in before):
            state.stances = tuple(
                self.matchups[seat].after(
                    before[seat], moves[seat], moves[1 - seat], foe_poised=before[1 - seat].poised
                )
                for seat in SEATS
            )
            standing = [seat for seat in SEATS if state.stances[seat].hp]
            state.winner = standing[0] if len(standing) == 1 else None
        else:
            state.winner = victor_of(moves)
            state.ties += state.winner is None
            if self._tossed():
                state.winner = self.dice.pick(SEATS)
        self.events.append(Clashed(state.turns, moves, before, state.stances))
        if state.winner is not None:
            self.events.append(Won(state.winner, state.turns, state.stances, self._tossed()))
