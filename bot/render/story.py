"""A log of events as chapters of text, which grow a passage at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec.structs import replace

from bot.content.line_history import LineHistory, checksums
from bot.content.shipped import spoken_lines
from bot.games.dice import Dice
from bot.games.game import AnyGame, Event
from bot.language import later, tr, translated, trn
from bot.render.cards import Picture
from bot.render.look import Cast, Narrator, Passage, look_of
from bot.render.markdown import MOST_PIECES, pieces
from bot.render.own_cards import USUAL_CARDS, OwnCards
from bot.render.text import escape, length, listed, plain
from bot.render.voice import OwnLines, Voice
from bot.sessions.notes import (
    Closed,
    Conceded,
    Forfeited,
    Hosted,
    Missed,
    Paced,
    Reclaimed,
    Resigned,
    SeatTaken,
    StoodIn,
    TimeCalled,
    Vacated,
    Withdrew,
)
from bot.sessions.preferences import Talk
from bot.sessions.session import Attachments, Person, Session
from bot.sessions.typed_names import untitled

Mark = tuple[int, int]
"""A place in a story: how many events have been told whole, and how many passages of the next."""

NoteTeller = Callable[[Narrator, Any], Iterable[Passage]]
NOTE_TELLERS: dict[type[Event], NoteTeller] = {}
"""What words each kind of note that a plugin stores."""
SHARED_TOPIC = "league"
"""The Jester's lines that a note in any game may use."""

_LEFT = later("🤖 {name} has left, and a bot plays on.")
_AWAY = later("🤖 {name} is away: a bot holds the seat until they reclaim it.")
_TAKEN = later("🪑 **{name}** takes over from {bot}, so this game earns no points or rating.")
_TAKEN_NAMELESS = later("🪑 A member now plays as {name}, so this game earns no points or rating.")
_TIME_UP = later("⌛ The round's time is up, so bots finish this game from where it stands.")
_STOPPED = later("🛑 A player has stopped the game, so bots finish it from where it stands.")
_ABSENTEES_NAMED = 6
_ENDINGS = {
    "abandoned": later("🕸️ Everyone has gone, so the game is closed."),
    "lost": later("🚪 The game is closed, because I could no longer post here."),
    "broken": later("💥 Something went wrong on my side, so the game is closed. It counts for nothing."),
}


@dataclass(slots=True)
class Chapter:
    """The part of a story that one chat message holds."""

    start: Mark
    title: str
    pictures: Sequence[Picture] = ()
    lines: list[str] = field(default_factory=list)
    size: int = 0
    pieces: int = 0
    continued: bool = False


def _shipped_lines(topic: str) -> Mapping[str, Sequence[str]]:
    return {**spoken_lines(SHARED_TOPIC), **spoken_lines(topic)}


def narrator_of(
    game: AnyGame, names: Sequence[str], attached: Attachments | None = None, *,
    own_lines: OwnLines | None = None, talk: Talk = "chatty", whole: bool = False, usernames: Sequence[str] = (),
    heard: LineHistory | Literal["nothing"] | None = "nothing", own_cards: OwnCards = USUAL_CARDS,
    titled: bool = True, members: Mapping[int, Person] | None = None,
) -> Narrator:  # fmt: skip
    """Return a game's narrator, by default as on a new server. `heard` is None for a game stored without it."""
    look, seed = look_of(type(game)), Dice(game.seed, "jester").split()
    own = (own_lines or OwnLines()).get(look.topic, {})
    past = LineHistory(seed, own=checksums(own)) if heard == "nothing" else heard
    voice = Voice(_shipped_lines(look.topic), seed, own, "chatty" if look.commentated else talk, past)
    options = game.options if titled else untitled(game.options)
    attached = attached or Attachments()
    cast = Cast(
        game.content, options, game.picks, [*names], voice, attached, whole, [*usernames], own_cards, members or {}
    )
    return look.narrator(cast)


def narrator_at(session: Session, game: AnyGame, *, nameless: bool = False, whole: bool = False) -> Narrator:
    """Return a table's narrator, with its server's settings. A `nameless` one says nothing that a member typed."""
    # A seat begins under its bot's name, so that what the bot did is never told of the member who took over.
    bots = {event.seat: translated(event.bot_name) for event in session.log if isinstance(event, SeatTaken)}
    names = names_of(session, nameless=nameless)
    if not nameless:
        names = [bots.get(seat, name) for seat, name in enumerate(names)]
    lines = None if nameless else session.attached[OwnLines]
    talk, usernames = session.preferences.talk, () if nameless else session.usernames()
    narrator = narrator_of(
        game, names, session.attached, own_lines=lines, talk=talk, whole=whole, usernames=usernames,
        heard=session.heard, own_cards=USUAL_CARDS if nameless else session.attached[OwnCards], titled=not nameless,
        members=None if nameless else session.members,
    )  # fmt: skip
    narrator.stand_ins.update(bots)
    return narrator


def names_of(session: Session, *, nameless: bool) -> list[str]:
    """Return the seats' names, or plain numbers where a server's filter refuses one of them."""
    return (
        [tr("Player {number}", number=seat + 1) for seat in range(len(session.picks))] if nameless else session.names()
    )


def passages(narrator: Narrator, event: Event) -> Iterable[Passage]:
    if teller := NOTE_TELLERS.get(type(event)):
        return teller(narrator, event)
    match event:
        case Missed(seat):
            return [Passage(tr("⏰ {name} ran out of time, so I moved for them.", name=narrator.names[seat]))]
        case Vacated(seat, left):
            narrator.stand_ins.add(seat)
            return [Passage(tr(_LEFT if left else _AWAY, name=narrator.names[seat]), key=True)]
        case Reclaimed(seat):
            narrator.stand_ins.discard(seat)
            return [Passage(tr("👋 {name} is back.", name=narrator.names[seat]), key=True)]
        case SeatTaken():
            return [_take_over(narrator, event)]
        case Hosted(seat):
            return [Passage(tr("👑 {name} is the host now.", name=narrator.names[seat]), key=True)]
        case Forfeited(seats):
            narrator.forfeited = seats
            return ()
        case Resigned() | StoodIn() | Withdrew():
            return [_forfeit(narrator, event)]
        case TimeCalled(stopped):
            return [Passage(tr(_STOPPED if stopped else _TIME_UP), key=True)]
        case Paced(pace):
            narrator.pace = "live" if narrator.cast.whole else pace
            return ()
        case Closed("stopped"):
            ending = narrator.stopped
            return [replace(ending, text=tr(ending.text), title=ending.title and tr(ending.title))]
        case Closed(why):
            return [Passage(tr(_ENDINGS[why]), tr("Game over"), key=True)]
        case Conceded():
            return ()
    return narrator.tell(event) if event.audience() is None else ()


def _take_over(narrator: Narrator, note: SeatTaken) -> Passage:
    narrator.stand_ins.discard(note.seat)
    if narrator.cast.names[note.seat] != translated(note.bot_name):  # The seats go by numbers.
        return Passage(tr(_TAKEN_NAMELESS, name=narrator.names[note.seat]), key=True)
    person = narrator.cast.members.get(note.member, Person(0, tr("Someone")))
    narrator.rename(note.seat, person.name, person.username)
    return Passage(tr(_TAKEN, name=narrator.names[note.seat], bot=escape(translated(note.bot_name))), key=True)


def _forfeit(narrator: Narrator, note: Resigned | StoodIn | Withdrew) -> Passage:
    if isinstance(note, Resigned):
        loser, winner = narrator.names[note.seat], narrator.names[1 - note.seat]
        return Passage(
            tr("🏳️ {loser} resigns, so **{winner}** wins.", loser=loser, winner=winner),
            tr("🏆 {name} wins", name=winner),
            key=True,
        )
    absent = _absentees(narrator, note.seats)
    if isinstance(note, Withdrew):
        return Passage(
            trn(
                "🚪 {names} left after the draw, which is a forfeit.",
                "🚪 {names} left after the draw, which is a forfeit.",
                len(note.seats),
                names=absent,
            ),
            key=True,
        )
    if note.heir is None:
        return Passage(tr("🤖 A bot played on for {names}, which is a forfeit.", names=absent), key=True)
    winner = narrator.names[note.heir]
    return Passage(
        tr("🤖 A bot played on for {names}, which is a forfeit, so **{winner}** wins.", names=absent, winner=winner),
        key=True,
    )


def _absentees(narrator: Narrator, seats: Sequence[int]) -> str:
    if len(seats) > _ABSENTEES_NAMED:
        return trn("{count} member", "{count} members", len(seats))
    return listed(narrator.names[seat] for seat in seats)


def transcript(narrator: Narrator, events: Iterable[Event]) -> Iterator[str]:
    """Tell events as plain text, for a file or a terminal."""
    for event in events:
        for passage in passages(narrator, event):
            if passage.title:
                yield f"\n== {plain(passage.title)} =="
            if passage.text:
                yield plain(passage.text)


class Story:
    """The chapters that are not yet final in the chat. The last one is shown on the board."""

    def __init__(self, narrator: Narrator, title: str) -> None:
        self.narrator = narrator
        self.chapters = [Chapter((0, 0), title)]
        self.mark: Mark = (0, 0)
        self._telling: Iterator[Passage] | None = None

    def advance(self, log: Sequence[Event], *, paced: bool) -> float:
        """Add passages up to the end of the log or the next pause, and give that pause in beats."""
        while passage := self._next_passage(log):
            if paced and passage.pause:
                return passage.pause
        return 0

    def seek(self, log: Sequence[Event], start: Mark, shown: Mark) -> None:
        """Catch up with what an earlier process had shown, from the chapter that its board held."""
        while self.mark < shown and self._next_passage(log, shown[0] + bool(shown[1])):
            while len(self.chapters) > 1 and self.chapters[1].start <= start:
                del self.chapters[0]

    def _next_passage(self, log: Sequence[Event], limit: int | None = None) -> Passage | None:
        while (told := self.mark[0]) < (len(log) if limit is None else min(limit, len(log))):
            if self._telling is None:
                self._telling = iter(passages(self.narrator, log[told]))
            passage = next(self._telling, None)
            if passage is None:
                self._telling, self.mark = None, (told + 1, 0)
                continue
            start, self.mark = self.mark, (told, self.mark[1] + 1)
            if passage.key or self.narrator.pace != "instant":
                self._add(passage, start)
                return passage
        return None

    def _add(self, passage: Passage, start: Mark) -> None:
        chapter, size = self.chapters[-1], length(passage.text) + 1
        styled = pieces(passage.text)
        full = chapter.size + size > self.narrator.room or chapter.pieces + styled > MOST_PIECES
        if passage.title and not chapter.lines and not chapter.pictures:
            chapter.title, chapter.pictures = passage.title, passage.pictures
            chapter.continued = False
        elif passage.title or (full and chapter.lines and not passage.postscript):
            sequel = chapter.title if chapter.continued else tr("{title}, continued", title=chapter.title)
            self.chapters.append(
                chapter := Chapter(start, passage.title or sequel, passage.pictures, continued=not passage.title)
            )
        if passage.text:
            chapter.lines.append(passage.text)
            chapter.size += size
            chapter.pieces += styled
