"""Noughts and crosses: two players mark squares in turn, and the first to fill a line wins."""

from collections.abc import Sequence
from math import isqrt
from typing import Literal

from msgspec import Struct

from bot.errors import InputError
from bot.games.dice import Dice
from bot.games.game import Event, Game, Outcome, Prompt, Types
from bot.games.numbers import Data, Percent
from bot.games.seating import Seating

SIDES = "Crosses", "Noughts"
Squares = list[int | None]
"""The seat that has marked each square, row by row."""


class Content(Data, frozen=True):
    """The numbers in data/noughts/classic.toml."""

    bot_slips: Percent


class Options(Data, frozen=True):
    """What a host may choose. Every option needs a default."""

    size: Literal[3, 4] = 3


class Pick(Data, frozen=True):
    """What a seat plays as. This game has no classes, so there is nothing to keep."""


class State(Struct):
    """All that moves change. It is saved after each one."""

    squares: Squares
    turn: int = 0
    winner: int | None = None


class View(Struct, frozen=True):
    """What the board and the bots may know."""

    squares: Squares
    bot_slips: int


class Marked(Event, frozen=True):
    """A seat has marked a square, counted from 1."""

    seat: int
    square: int


class Ended(Event, frozen=True):
    """The game is over. A draw has no winner."""

    winner: int | None
    squares: Squares


def completes_line(squares: Squares, index: int, seat: int) -> bool:
    """Say whether a seat's mark at this index would fill a row, a column or a diagonal."""
    size, area = isqrt(len(squares)), len(squares)
    rows = [range(start, start + size) for start in range(0, area, size)]
    columns = [range(start, area, size) for start in range(size)]
    diagonals = [range(0, area, size + 1), range(size - 1, area - 1, size - 1)]
    return any(all(one == index or squares[one] == seat for one in line) for line in rows + columns + diagonals)


class Pair(Seating[Content, Options, Pick]):
    """Two seats, in an order that the dice choose."""

    def limits(self) -> tuple[int, int]:
        return 2, 2

    def newcomer(self, taken: Sequence[Pick], dice: Dice) -> Pick:
        return Pick()

    def choose(self, pick: Pick, others: Sequence[Pick], choice: str) -> Pick:
        raise InputError("Noughts and crosses has no classes to choose from.")

    def check(self, picks: Sequence[Pick]) -> None:
        self.check_count(picks)


class Noughts(Game[Content, Options, Pick, State, View]):
    """The rules. A move is the number of an empty square."""

    game = "noughts"
    types = Types(Content, Options, Pick, State, (Marked, Ended))
    seating = Pair
    rated = True

    def begin(self) -> State:
        return State([None] * self.options.size**2)

    def prompt(self) -> Prompt | None:
        return Prompt("turn", (self.state.turn,)) if self.playing() else None

    def playing(self) -> Sequence[int]:
        return (0, 1) if self.state.winner is None and None in self.state.squares else ()

    def moves(self, seat: int) -> Sequence[str]:
        return [str(square) for square, owner in enumerate(self.state.squares, 1) if owner is None]

    def apply(self, seat: int, move: str) -> bool:
        state, index = self.state, int(move) - 1
        state.squares[index], state.turn = seat, 1 - seat
        self.events.append(Marked(seat, int(move)))
        if completes_line(state.squares, index, seat):
            state.winner = seat
        if not self.playing():
            self.events.append(Ended(state.winner, state.squares.copy()))
        return True

    def view(self, seat: int | None) -> View:
        return View(self.state.squares, self.content.bot_slips)

    @staticmethod
    def bot(view: View, seat: int, legal: Sequence[str], dice: Dice) -> str:
        """Complete a line, or else block one, unless the bot slips."""
        if dice.chance(view.bot_slips):
            return dice.pick(legal)
        for who in (seat, 1 - seat):
            for move in legal:
                if completes_line(view.squares, int(move) - 1, who):
                    return move
        return dice.pick(legal)

    def outcome(self) -> Outcome:
        winner, rounds = self.state.winner, self.state.squares.count(0)
        if winner is None:
            return Outcome(places=[1, 1], winners=[], victor=None, rounds=rounds)
        return Outcome(places=[2, 1] if winner else [1, 2], winners=[winner], victor=SIDES[winner], rounds=rounds)

    def result(self, names: Sequence[str]) -> dict[str, object]:
        winner = self.state.winner
        return {"winner": None if winner is None else names[winner], "squares": self.state.squares}
