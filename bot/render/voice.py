"""The Jester's choice of words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.content.line_history import FORGOTTEN, LineHistory, checksum
from bot.content.lines import PLACEHOLDER
from bot.games.dice import Dice
from bot.language import ENGLISH, language
from bot.render.repertoire import REST, Repertoire, remembered, shuffled
from bot.render.text import escape
from bot.sessions.preferences import Talk

Situations = Mapping[str, Sequence[str]]
SPARING = 3


class Remark(NamedTuple):
    """A line that was said, as it is written in the data."""

    situation: str
    line: str


class Voice:
    """Picks one game's lines, and repeats none that the server has `heard` while another would do.

    A server's `own` come first. Without `heard` he knows only this game, and repeats himself rather than fall silent.
    """

    def __init__(
        self, lines: Situations, seed: str, own: Situations | None = None, talk: Talk = "chatty",
        heard: LineHistory | None = None,
    ) -> None:  # fmt: skip
        self._lines, self._own, self._seed, self._talk, self._heard = lines, own or {}, seed, talk, heard
        self._repertoires: dict[str, Repertoire] = {}
        self._said: dict[str, str] = {}
        self._met: set[str] = set()
        self._chances = 0

    def override(self, lines: Situations) -> None:
        """Use these English stock lines for their situations, before anything is said. Other languages keep theirs."""
        if language() == ENGLISH:
            self._lines = {**self._lines, **lines}

    def first_time(self, situation: str) -> bool:
        """Note a situation that is worth one remark a game, and say whether it is new."""
        new = situation not in self._met
        self._met.add(situation)
        return new

    def fresh(self, situation: str) -> bool:
        """Return whether he has a line to spare for a minor remark."""
        return self._repertoire(situation).fresh

    def taught(self, situation: str) -> bool:
        """Return whether the server has a line of its own for a situation that it has yet to hear."""
        return self._repertoire(situation).taught

    def fitting(self, particular: str, general: str) -> str:
        """Choose between two situations that both hold: one that the server has lines for, or else the particular."""
        taught = [situation for situation in (particular, general) if self.taught(situation)]
        if taught:
            return Dice(self._seed, f"{particular} or {general}").pick(taught)
        return self._best([particular, general])

    def minded(self, *, key: bool) -> bool:
        """Return whether he takes this chance to speak: sparingly, that is every key moment and one in three others."""
        self._chances += not key
        return self._talk == "chatty" or (self._talk == "sparing" and (key or self._chances % SPARING == 1))

    def remark(self, situations: Sequence[str], words: Mapping[str, object], *, key: bool = False) -> str | None:
        """Return a remark, or None if he passes. Only a key moment is worth a line that was heard lately."""
        if not self.minded(key=key):
            return None
        if self._heard and not key:
            situations = [*filter(self.fresh, situations)]
        return self.say(situations, words) if situations else None

    def say(self, situations: Sequence[str], words: Mapping[str, object]) -> str | None:
        """Speak to one of these situations, the most telling first, even if that takes a repeat."""
        situation = self._best(situations)
        if situation not in self._lines or not self._repertoire(situation).lines:
            return None
        line = self._repertoire(situation).take()
        self._said[line] = situation
        text = line if line in self._lines[situation] else _as_text(line)
        return PLACEHOLDER.sub(lambda found: str(words.get(found[1], found[0])), text)

    def take_said(self) -> list[Remark]:
        """Return the lines said since this was last asked."""
        said, self._said = self._said, {}
        return [Remark(situation, line) for line, situation in said.items()]

    def _best(self, situations: Sequence[str]) -> str:
        """Find the first with a new line of the server's, a new line or a rested one; else the oldest line's."""

        def rank(situation: str) -> tuple[bool, bool, int]:
            repertoire = self._repertoire(situation)
            return repertoire.taught, repertoire.age == FORGOTTEN, min(repertoire.age, REST)

        best = max(situations, key=rank)
        if self._repertoire(best).age:
            return best
        return next((one for one in reversed(situations) if self._repertoire(one).lines), situations[-1])

    def _repertoire(self, situation: str) -> Repertoire:
        if situation not in self._repertoires:
            stock, own = self._lines.get(situation, ()), self._own.get(situation, ())
            if heard := self._heard:  # Lines that were uploaded later are no part of this game's story.
                repertoire = remembered(heard, stock, [line for line in own if checksum(line) in heard.own])
            else:
                repertoire = shuffled(self._seed, situation, stock, own)
            self._repertoires[situation] = repertoire
        return self._repertoires[situation]


def _as_text(line: str) -> str:
    """Escape a line that a member wrote, and leave its placeholders as they are."""
    escaped = escape(line)
    for name in PLACEHOLDER.findall(line):
        escaped = escaped.replace(escape(f"{{{name}}}"), f"{{{name}}}")
    return escaped


class OwnLines(dict[str, Mapping[str, Sequence[str]]]):
    """A server's own lines for the Jester, by topic and then by situation."""
