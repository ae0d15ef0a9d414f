"""What the start and the end of a game do to a server's cursors, which are kept by topic."""

from collections.abc import Iterable, Mapping, Sequence

from bot.content.line_history import Cursor, LineHistory, checksums
from bot.content.shipped import lines_of
from bot.games.game import Event
from bot.render.look import Narrator
from bot.render.story import SHARED_TOPIC, passages
from bot.render.voice import OwnLines, Remark

Cursors = Mapping[str, Cursor]


def topics(topic: str) -> tuple[str, str]:
    """Return the topics that a game draws on: its own, and the league's, which all games share."""
    return topic, SHARED_TOPIC


def begin(cursors: Cursors, topic: str, server: str, own: OwnLines) -> tuple[LineHistory, Cursors]:
    """Return what a new game must know, and the cursors with that game counted."""
    moved = {name: cursors.get(name, Cursor()).next_game() for name in topics(topic)}
    ages = b"".join(cursor.ages for cursor in moved.values())
    return LineHistory(server, moved[topic].games, ages, checksums(own.get(topic, {}))), moved


def remarks(narrator: Narrator, log: Iterable[Event]) -> list[Remark]:
    """Tell a game again, and list the remarks that reached the chat. The instant pace leaves most of them out."""
    shown: list[Remark] = []
    for event in log:
        for passage in passages(narrator, event):
            said = narrator.cast.voice.take_said()
            if passage.key or narrator.pace != "instant":
                shown += said
    return shown


def end(cursors: Cursors, topic: str, said: Sequence[Remark]) -> Cursors:
    """Return the cursors that a game's remarks have moved. Other games may have moved them since this one began."""
    lines: dict[str, set[str]] = {}
    for situation, line in said:
        lines.setdefault(topic if situation in lines_of(topic) else SHARED_TOPIC, set()).add(line)
    return {name: cursors.get(name, Cursor()).after(some) for name, some in lines.items()}
