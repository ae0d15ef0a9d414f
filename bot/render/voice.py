"""The Jester's choice of words."""

from collections.abc import Mapping, Sequence

from bot.content.lines import PLACEHOLDER
from bot.games.dice import Dice
from bot.render.text import escape
from bot.sessions.preferences import Talk

Situations = Mapping[str, Sequence[str]]
SPARING = 3


class Voice:
    """Picks lines from a stream of its own, and repeats none while another would do. A server's `own` come first."""

    def __init__(self, lines: Situations, seed: str, own: Situations | None = None, talk: Talk = "chatty") -> None:
        self._lines, self._own, self._seed, self._talk = lines, own or {}, seed, talk
        self._said: dict[str, int] = {}
        self._met: set[str] = set()
        self._chances = 0

    def first_time(self, situation: str) -> bool:
        """Note a situation that is worth one remark a game, and say whether it is new."""
        new = situation not in self._met
        self._met.add(situation)
        return new

    def fresh(self, situation: str) -> bool:
        return self._said.get(situation, 0) < len(self._lines.get(situation, ())) + len(self._own.get(situation, ()))

    def fitting(self, particular: str, general: str) -> str:
        """Choose between two situations that both hold: one that the server has lines for, or else the particular."""
        taught = [situation for situation in (particular, general) if self._own.get(situation)]
        return Dice(self._seed, f"{particular} or {general}").pick(taught) if taught else particular

    def minded(self, *, key: bool) -> bool:
        """Say whether he takes this chance to speak: sparingly, that is every key moment and one in three others."""
        self._chances += not key
        return self._talk == "chatty" or (self._talk == "sparing" and (key or self._chances % SPARING == 1))

    def say(self, situations: Sequence[str], words: Mapping[str, object]) -> str | None:
        """Speak to the first situation with an unused line, a server's before his own; else repeat the last's."""
        taught = [one for one in situations if self._said.get(one, 0) < len(self._own.get(one, ()))]
        situation = next(filter(self.fresh, taught or situations), situations[-1])
        own, lines = self._own.get(situation, ()), self._lines.get(situation)
        if not lines:
            return None
        said = self._said.get(situation, 0)
        self._said[situation], nth, dice = said + 1, said % (len(own) + len(lines)), Dice(self._seed, situation)
        line = _as_text(dice.shuffled(own)[nth]) if nth < len(own) else dice.shuffled(lines)[nth - len(own)]
        return PLACEHOLDER.sub(lambda found: str(words.get(found[1], found[0])), line)


def _as_text(line: str) -> str:
    """Escape a line that a member wrote, and leave its placeholders as they are."""
    escaped = escape(line)
    for name in PLACEHOLDER.findall(line):
        escaped = escaped.replace(escape(f"{{{name}}}"), f"{{{name}}}")
    return escaped
