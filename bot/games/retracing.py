"""Playing a stored game again, prompt by prompt, in step with its log."""

from collections.abc import Iterator, Sequence

from bot.games.game import AnyGame, Event
from bot.games.record import Move


class Retracer:
    """Drives a fresh copy of a game. The first `made` moves and `place` entries of the log lead to where it stands."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.made = self.place = self._reached = 0

    def prompts(self, moves: Sequence[Move], log: Sequence[Event], number: int) -> Iterator[AnyGame]:
        """Yield the game as each new prompt begins, up to prompt `number` or to a move that does not fit."""
        game = self.game
        while True:
            if self._reached != game.number:
                self._reached = game.number
                self._find_place(log)
                yield game
            prompt = game.prompt()
            if prompt is None or game.number >= number:
                return
            if not prompt.seats:
                game.step()
            elif self.made < len(moves) and (move := moves[self.made])[1] in game.legal(move[0]):
                game.play(*move)
                self.made += 1
            else:
                return

    def _find_place(self, log: Sequence[Event]) -> None:
        unplaced = len(self.game.drain())
        while unplaced and self.place < len(log):  # The log also has the table's notes, between the game's events.
            unplaced -= isinstance(log[self.place], self.game.types.events)
            self.place += 1
