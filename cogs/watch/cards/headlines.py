"""One line for each event of a log, for telling a game in brief."""

from collections.abc import Sequence

from bot.games.game import Event
from bot.render.look import Narrator, Passage
from bot.render.story import passages
from bot.render.text import INDENT
from bot.sessions.notes import NOTES, Resigned, StoodIn, Vacated

_ASIDES = ("-#", "🃏", "→", INDENT)
"""How small print, the Jester's remarks and the lines that continue another begin."""


class Headlines:
    """Picks lines from what a narrator tells, so they are public, escaped and worded as in the chat."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._lines: list[str] = []
        self._summaries: list[str] = []
        self._causes: list[str] = []
        self._titles = [""]

    @property
    def place(self) -> int:
        """How much of the log has been read."""
        return len(self._lines)

    def read(self, log: Sequence[Event]) -> None:
        """Take in the events that are new since the last call. A whole game at once would hold up clicks."""
        for event in log[self.place :]:
            told = [*passages(self._narrator, event)]
            line = next(filter(None, map(_headline, told)), "")
            decides = isinstance(event, Resigned) or (isinstance(event, StoodIn) and event.heir is not None)
            swings = decides or (isinstance(event, Vacated) and event.left)
            self._summaries.append(line if swings else self._narrator.summary(event))
            self._lines.append(self._summaries[-1] or line)
            # News of the table, such as a missed turn or a new host, moves nobody's chances.
            self._causes.append(self._lines[-1] if swings or type(event) not in NOTES else "")
            opener = next((one for one in reversed(told) if one.title), None)
            self._titles.append(opener.title if opener else self._titles[-1])

    def between(self, start: int, end: int) -> str:
        """Tell the first thing that happened in a stretch of the game, and all after it that can swing a game."""
        first = next((place for place in range(start, end) if self._causes[place]), None)
        if first is None:
            return ""
        return "\n".join([self._causes[first], *filter(None, self._summaries[first + 1 : end])])

    def last_before(self, place: int) -> str:
        return next(filter(None, reversed(self._lines[:place])), "")

    def chapter_at(self, place: int) -> str:
        """Return the title of the chapter that is open at a place in the log."""
        return self._titles[place]


def _headline(passage: Passage) -> str:
    """Pick a passage's news: the first line of a key one, or else the last with emphasis, which it builds up to."""
    lines = [line.removeprefix("> ") for line in passage.text.splitlines()]
    lines = [line for line in lines if line and not line.startswith(_ASIDES)]
    stressed = [] if passage.key else [line for line in reversed(lines) if "**" in line]
    return next(iter([*stressed, *lines]), "")
