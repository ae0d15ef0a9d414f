"""The tournament as a show: the draw, a chapter for each match, and the crowning."""

from collections.abc import Iterator

from bot.games.game import Event
from bot.games.predictions import ranking
from bot.games.tournament.classic import FINALS, Crowned, Drawn, Match
from bot.games.tournament.draw import Draw
from bot.games.tournament.fighters import BRACKETS
from bot.language import number as numeral
from bot.language import tr, trn
from bot.render.cards import Picture
from bot.render.look import Cast, Narrator, Panel, Passage, Scene
from bot.render.tournament import board
from bot.render.tournament.bout import Bout
from bot.render.tournament.bracket import bracket_pictures
from bot.render.tournament.results import MEMBER, Results, prophecies
from bot.render.tournament.words import bracket_title, stage_name

PAIRING_BEATS, FIGHT_BEATS = 2, 4.5
GOOD_RECORD = 0.6


class Show(Narrator):
    """Tells the matches in order, and knows a winner only once the result is out."""

    results: Results

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.draw: Draw | None = None
        self.bout: Bout | None = None
        self.begun = 0
        self.skipped = False

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case Drawn(entrants):
                self.draw = Draw(entrants)
                self.results = Results(self.cast, self.draw)
                yield from self._opening(self.draw)
            case Match():
                yield from self._match(self.results.draw, event)
                if len(self.results.draw) - len(self.results.winners) == FINALS:
                    yield from self._interval(self.results.draw)
            case Crowned():
                yield from self._finale(self.results.draw.champion(self.results.winners, self.forfeited))

    def board(self, scene: Scene) -> Panel:
        if self.draw is None:
            return Panel(text="### " + tr("The draw is being made"), extras=board.controls(scene))
        return board.table(self.results, scene, self.bout, self.begun)

    def details(self, scene: Scene) -> Panel | None:
        return None if self.draw is None else board.details(self.results, self.begun)

    def _pictures(self, *, whole: bool) -> list[Picture]:
        if self.cast.whole:
            return []
        return bracket_pictures(self.cast, self.results.draw, self.results.winners, whole)

    def _opening(self, draw: Draw) -> Iterator[Passage]:
        lines = [
            tr(
                "**{fighters}**, four brackets, {matches}.",
                fighters=trn("{count} fighter", "{count} fighters", len(draw.entrants)),
                matches=trn("{count} match", "{count} matches", len(draw)),
            ),
            tr(
                "Each has {knockout} HP. A blow is attack dice vs the foe's defense dice.",
                knockout=self.cast.content.knockout,
            ),
            tr("Bonuses: the stronger has +1 attack, and the longer reach +1 defense."),
            tr("Between kinds of weapon, the faster has +1 to both."),
        ]
        if self.cast.picks:
            lines.append(
                f"{MEMBER} " + trn("{count} member in the draw.", "{count} members in the draw.", len(self.cast.picks))
            )
        yield Passage("\n".join(lines), tr("Tournament · The draw"), self._pictures(whole=True), key=True)
        yield from self.jester("opening", key=True)

    def _match(self, draw: Draw, match: Match) -> Iterator[Passage]:
        self.begun = match.number + 1
        key = draw.stage(match.number).bracket is None
        if self.pace == "instant" and not key:
            self.skipped, self.bout = True, None
            self.results.add(match)
            return
        bout = self.bout = Bout(self.results, match)
        watched = key or not self.cast.picks or bout.followed
        yield Passage(bout.pairing(), stage_name(draw, match.number), pause=PAIRING_BEATS * watched, key=key)
        pieces = bout.fight()
        for piece, health in pieces:
            bout.health = health
            yield Passage(piece, pause=min(1, FIGHT_BEATS / len(pieces)) * watched, key=key)
        self.results.add(match)
        yield Passage(bout.result(), key=key)

    def _interval(self, draw: Draw) -> Iterator[Passage]:
        self.bout = None
        if self.skipped:
            for bracket in BRACKETS:
                first, *others = self.results.bracket(bracket)
                yield Passage(first, tr("{bracket} · Summary", bracket=bracket_title(bracket)), key=True)
                yield from (Passage(part, key=True) for part in others)
        lines = []
        for number in range(len(self.results.winners), len(draw) - 1):
            pair = draw.pairing(number, self.results.winners) or ()
            lines += [f"**{stage_name(draw, number)}**", *map(self.results.armed, pair)]
        yield Passage("\n".join(lines), tr("Tournament · The last four"), self._pictures(whole=False), key=True)
        yield from self.jester("last_four", key=True)

    def _finale(self, champion: int) -> Iterator[Passage]:
        results, fought = self.results, len(self.results.winners)
        crown = f"👑 {results.armed(champion)}\n" + trn(
            "Champion of {count} fighter!", "Champion of {count} fighters!", fought + 1
        )
        if champion != results.winners[-1]:
            crown += "\n" + tr(
                "The final's winner, {name}, gives up the crown.", name=results.name(results.winners[-1])
            )
        yield Passage(crown, tr("Tournament · The champion"), [results.champion_picture(champion)], key=True)
        yield from self.jester("champion", key=True, name=results.name(champion))
        if members := results.finishes(range(fought), (champion, tr("champion")), 200, self.forfeited):
            yield Passage(members, key=True)
        yield Passage(
            "\n"
            + trn(
                "The Jester called **{right} of {count}** match.",
                "The Jester called **{right} of {count}** matches.",
                fought,
                right=numeral(results.right),
            ),
            key=True,
        )
        share = results.right / fought
        record = "record_good" if share > GOOD_RECORD else "record_poor" if share < 1 - GOOD_RECORD else "record_even"
        yield from self.jester(record, key=True)
        # Always one passage, so that a place in the story never depends on the gallery.
        lines = prophecies(ranking(results.contests, results.predictions))
        yield Passage("\n".join(["\n" + tr("🔮 **Predictions**"), *lines]) if lines else "", key=True)
