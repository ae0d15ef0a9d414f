"""One line for each event of a log, for telling a game in brief."""

from collections.abc import Sequence

from bot.games.game import Event
from bot.render.look import Narrator, Passage
from bot.render.story import passages
from bot.render.text import INDENT

_ASIDES = ("-#", "🃏", "→", INDENT)
"""How small print, the Jester's remarks and the lines that continue another begin."""


class Headlines:
    """Picks lines from what a narrator tells, so they are public, escaped and worded as in the chat."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._lines: list[str] = []
        self._summaries: list[str] = []
        self._titles = [""]
        self.opening = ""
        """The headline with which the latest chapter opens. A finale's gives the result."""

    @property
    def place(self) -> int:
        """How much of the log has been read."""
        return len(self._lines)

    def read(self, log: Sequence[Event]) -> None:
        """Take in the events that are new since the last call. A whole game at once would hold up clicks."""
        for event in log[self.place :]:
            told = [*passages(self._narrator, event)]
            line = next(filter(None, map(_headline, told)), "")
            self._summaries.append(self._narrator.summary(event))
            self._lines.append(self._summaries[-1] or line)
            opener = next((one for one in reversed(told) if one.title), None)
            self._titles.append(opener.title if opener else self._titles[-1])
            self.opening = _headline(opener) if opener else self.opening

    def between(self, start: int, end: int) -> str:
        """Tell the first thing that happened in a stretch of the log, and the next that can swing a game."""
        first = next((place for place in range(start, end) if self._lines[place]), None)
        if first is None:
            return ""
        sequel = next(filter(None, self._summaries[first + 1 : end]), "")
        return f"{self._lines[first]}\n{sequel}".rstrip()

    def last_before(self, place: int) -> str:
        return next(filter(None, reversed(self._lines[:place])), "")

    def chapter_at(self, place: int) -> str:
        """Give the title of the chapter that is open at a place in the log."""
        return self._titles[place]


def _headline(passage: Passage) -> str:
    """Pick a passage's news: the first line of a key one, or else the last with emphasis, which it builds up to."""
    lines = [line.removeprefix("> ") for line in passage.text.splitlines()]
    lines = [line for line in lines if line and not line.startswith(_ASIDES)]
    stressed = [] if passage.key else [line for line in reversed(lines) if "**" in line]
    return next(iter([*stressed, *lines]), "")
