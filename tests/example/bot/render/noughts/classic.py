"""Noughts and crosses in the chat: its story, its board and its rules card."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from bot.games.game import Event
from bot.render.cards import BLUE, GREY, Button, Card
from bot.render.look import Look, Narrator, Panel, Passage, Scene
from bot.render.text import short_names
from tests.example.bot.games.noughts.classic import Content, Ended, Marked, Options

T = TypeVar("T")
MARKS = {0: "❌", 1: "⭕", None: "⬜"}
COLOUR = 0x16A085


class NoughtsNarrator(Narrator):
    """Words each event, and lays the grid out as buttons. `self.names` are already escaped."""

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case Marked(seat, square):
                yield Passage(f"{MARKS[seat]} {self.names[seat]} takes square {square}.")
            case Ended(winner, squares):
                grid = "\n".join("".join(row) for row in self._rows([MARKS[owner] for owner in squares]))
                if winner is None:
                    yield Passage(f"{grid}\n🤝 **It is a draw.**", key=True)
                    yield from self.jester("drawn", key=True)
                else:
                    yield Passage(f"{grid}\n🏆 **{self.names[winner]}** wins.", key=True)
                    yield from self.jester("won", key=True, name=self.names[winner])

    def board(self, scene: Scene) -> Panel:
        names = short_names(self.cast.names, 200)
        heading = f"### {MARKS[scene.prompt.seats[0]]} to play" if scene.prompt else "### Game over"
        players = [f"{MARKS[seat]} **{name}**{scene.tags[seat]}" for seat, name in enumerate(names)]
        buttons = [_button(str(square), owner, scene.legal) for square, owner in enumerate(scene.view.squares, 1)]
        goal = f"{self.cast.options.size} in a line wins"
        return Panel(call="take a square", text="\n".join([heading, *players]), footer=goal, rows=self._rows(buttons))

    def _rows(self, squares: list[T]) -> list[list[T]]:
        size = self.cast.options.size
        return [squares[start : start + size] for start in range(0, len(squares), size)]


def _button(move: str, owner: int | None, legal: Sequence[str]) -> Button:
    return Button(f"move:{move}", move, BLUE if owner is None else GREY, MARKS[owner], disabled=move not in legal)


def rules(content: Content, options: Options) -> Card:
    text = (
        f"Take turns to mark a square, crosses first. The first with {options.size} in a row, column or diagonal wins. "
        "A full grid with no line is a draw."
    )
    return Card("⭕ Noughts and crosses", text, colour=COLOUR)


LOOK = Look(
    title="Noughts",
    emoji="⭕",
    colour=COLOUR,
    pitch="Fill a line before your rival does.",
    command="/noughts start",
    topic="noughts",
    narrator=NoughtsNarrator,
    rules=rules,
    tip="Take turns to press a free square.\nA full row, column or diagonal wins.\nBlock your rival's line in time.",
    players="2",
    minutes="1",
)
