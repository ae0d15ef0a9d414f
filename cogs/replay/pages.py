"""A game that is over, cut into pages: each has a stretch of the log, then the table and the secrets as they stood."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.games.game import AnyGame, Event
from bot.games.retracing import Retracer
from bot.games.timeline import Timeline
from bot.render.boards import heading
from bot.render.look import Panel, Scene, Secrets
from bot.render.sides import side_names
from bot.render.story import narrator_at, passages
from bot.render.text import length, per_cent, short_names
from bot.sessions.notes import Paced
from bot.sessions.play import game_of
from bot.sessions.session import Session

ENOUGH_LINES = 6
"""A page with this many ends with its turn, if nothing ends it sooner."""
ROOM = 2400
_NAME_WIDTH = 110


class Page(NamedTuple):
    """One step of a replay. The last pages of a game that was played to its end have no `table`.

    `chances` gives each side's, and `turning` says whose chance swung, if the page tells a turning point.
    """

    title: str
    lines: Sequence[str]
    table: Panel | None = None
    secrets: Secrets = Secrets()
    chances: str = ""
    turning: str = ""


def pages_of(session: Session, timeline: Timeline | None) -> Iterator[Page]:
    """Play a game again, and end a page where secret moves are pending, around a turning point, or when it is full."""
    retracer = Retracer(session.mode(session.seed, session.content, session.options, session.picks))
    turnings = timeline.turning_points() if timeline else []
    stops = {1, *(point.number for one in turnings for point in (one.before, one.after))}
    cutter, told, turn = _Cutter(session, timeline), 0, 0
    for game in retracer.prompts(session.moves, session.log, session.number):
        if (prompt := game.prompt()) is None or game.number == session.number:
            break
        cutter.tell(session.log[told : retracer.place])
        coming = session.moves[retracer.made : retracer.made + len(prompt.seats)] if prompt.together else []
        secrets = cutter.secrets(game, dict(coming))
        full = game.turn_number() != turn and cutter.lines_told() >= ENOUGH_LINES
        if secrets.moves or game.number in stops or full:
            cutter.cut(game, secrets)
        told, turn = retracer.place, game.turn_number()
        yield from cutter.take_pages()
    cutter.finish(session.log[told:], game_of(session))
    yield from cutter.take_pages()


class _Cutter:
    """Tells a session's log, and gathers the lines into pages."""

    def __init__(self, session: Session, timeline: Timeline | None) -> None:
        self._narrator = narrator_at(session, game_of(session))
        self._bots = {nth for nth, seat in enumerate(session.attendance.seats) if seat.member is None}
        self._sides = short_names(side_names(session), _NAME_WIDTH)
        self._chances = {point.number: point.chances for point in timeline.points} if timeline else {}
        self._turnings = {one.after.number: one for one in timeline.turning_points()} if timeline else {}
        self._title = self._chapter = heading(session.mode)
        self._announced = True
        self._lines: list[str] = []
        self._pages: list[Page] = []

    def take_pages(self) -> list[Page]:
        """Return the pages that have been closed since the last call."""
        pages, self._pages = self._pages, []
        return pages

    def lines_told(self) -> int:
        return sum(line.count("\n") + 1 for line in self._lines)

    def tell(self, events: Iterable[Event], *, ending: bool = False) -> None:
        """Add to the open page. A chapter's title is a line of it, except that the `ending` gets a page of its own."""
        for event in events:
            # A game that was rushed through is replayed in full.
            for passage in () if isinstance(event, Paced) else passages(self._narrator, event):
                overflows = length("\n".join([*self._lines, passage.text])) > ROOM
                if self._lines and (overflows or (ending and passage.title)):
                    self._close(Page(self._title, self._lines))
                if passage.title:
                    self._chapter, self._announced = passage.title, False
                if passage.text:
                    self._add(passage.text)

    def secrets(self, game: AnyGame, coming: Mapping[int, str]) -> Secrets:
        return self._narrator.secrets(game.view, coming)

    def cut(self, game: AnyGame, secrets: Secrets) -> None:
        """End the open page with the table as it stands."""
        table, turning = self._table(game), self._take_turning(game.number)
        shares = zip(self._sides, self._chances.get(game.number, ()) if table else (), strict=False)
        chances = " · ".join(f"{name} {per_cent(chance)}" for name, chance in shares)
        self._close(Page(self._title if self._lines else self._chapter, self._lines, table, secrets, chances, turning))

    def finish(self, events: Sequence[Event], game: AnyGame) -> None:
        """Tell the rest. If the last move was a turning point, that is marked on the page that tells of the move."""
        first, turning = len(self._pages), self._take_turning(game.number)
        self.tell(events, ending=True)
        self.cut(game, self.secrets(game, {}))
        self._pages[first] = self._pages[first]._replace(turning=turning)

    def _add(self, text: str) -> None:
        if not self._lines:
            self._title = self._chapter
        elif not self._announced:
            self._lines.append(f"\n**{self._chapter}**")
        self._lines.append(text)
        self._announced = True

    def _take_turning(self, number: int) -> str:
        if (swing := self._turnings.pop(number, None)) is None:
            return ""
        before, after = (per_cent(point.chances[swing.side]) for point in (swing.before, swing.after))
        return f"{self._sides[swing.side]} {before} → {after}"

    def _table(self, game: AnyGame) -> Panel | None:
        if (prompt := game.prompt()) is None or game.over:
            return None
        bots = self._bots | self._narrator.stand_ins
        tags = [" 🤖" if seat in bots else "" for seat in range(len(game.picks))]
        panel = self._narrator.board(Scene(game.view(None), prompt, (), tags, {}, revealing=True))
        return Panel(text=panel.text, fields=panel.fields, footer=panel.footer)

    def _close(self, page: Page) -> None:
        self._pages.append(page)
        self._title, self._lines = self._chapter, []
