"""The pool of quests, read from the data folder and checked."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cache
from typing import Annotated

from msgspec import Meta

from bot.content.shipped import read
from bot.errors import InputError, quoted
from bot.games.numbers import Data
from cogs.progress.quests.deeds import IN_EVERY_GAME, VOCABULARIES

FILE = "progress/quests.toml"


class Quest(Data, frozen=True):
    """A deed to be done `goal` times in a week. The data file says what each field means."""

    key: Annotated[str, Meta(pattern=r"^[a-z0-9_]{1,40}\Z")]
    name: Annotated[str, Meta(min_length=1, max_length=40)]
    text: Annotated[str, Meta(min_length=1, max_length=200)]
    game: str
    deed: str
    goal: Annotated[int, Meta(ge=1, le=999)]
    details: tuple[str, ...] = ()
    company: bool = False
    since: date = date.min

    @property
    def family(self) -> str:
        """The game without its rules, such as battle."""
        return self.game.partition("/")[0]


def _require(quest: Quest, kind: str, word: str, known: Iterable[str]) -> None:
    if word not in known:
        choices = ", ".join(known) or "none"
        raise InputError(f"data/{FILE}: {quest.key} has the unknown {kind} {quoted(word)}. It may have: {choices}.")


def check(quests: Sequence[Quest]) -> None:
    """Refuse a pool that has a word outside the vocabulary or a key twice, or that cannot fill a week."""
    keys = set()
    for quest in quests:
        if quest.key in keys:
            raise InputError(f"data/{FILE}: two quests have the key {quest.key}.")
        keys.add(quest.key)
        _require(quest, "game", quest.game, VOCABULARIES)
        deeds: Mapping[str, Sequence[str]] = {**IN_EVERY_GAME, **VOCABULARIES[quest.game].details}
        _require(quest, "deed", quest.deed, deeds)
        for detail in quest.details:
            _require(quest, "detail", detail, deeds[quest.deed])
    undated = [quest for quest in quests if quest.since == date.min]
    if len({quest.family for quest in undated if not quest.company}) < 3 or not any(quest.company for quest in undated):
        raise InputError(f"data/{FILE}: without “since”, it needs a quest with company, and others in three games.")


class _File(Data, frozen=True):
    quests: tuple[Quest, ...]


@cache
def pool() -> Sequence[Quest]:
    quests = read(FILE, _File).quests
    check(quests)
    return quests
