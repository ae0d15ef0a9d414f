"""A competition's log: a chapter for each round's results, one for the standings after it, and the podium."""

from collections.abc import Iterator, Sequence

from bot.games.game import Event
from bot.render.look import Cast, Look, Narrator, Panel, Passage, Scene
from bot.render.text import counted, escape, listed
from cogs.competition.cards import board, guide
from cogs.competition.cards.pictures import podium_picture, round_picture
from cogs.competition.cards.results import result
from cogs.competition.cards.words import COLOUR, format_of, rankings, round_name, title_of
from cogs.competition.rules import events
from cogs.competition.rules.setup import MOST_ENTRANTS, Options
from cogs.competition.rules.state import Match, Round, Standing

TITLE = "Competition"
UPSET_GAP = 25
"""The rating by which a loser must have led the winner for the result to be an upset."""
_REMARKS_A_ROUND, _PODIUM, _MOST_NAMED = 3, 3, 8
_DEPARTURES = {
    "withdrawn": "🚪 {name} has withdrawn.",
    "removed": "🚫 {name} has been removed from the competition.",
    "dropped": "💤 {name} is dropped after missing {rounds}.",
}
_EARLY_ENDS = {
    "no_pairing": "It ends early, because another round would make entrants meet twice.",
    "too_few": "It ends early, because too few entrants are left for another round.",
    "no_threads": "It is called off, because Discord gave me no thread to play in. "
    "Check that I have Create Public Threads here. Finished games stay rated.",
}


class HubNarrator(Narrator):
    """Tells results as they come in. The Jester remarks on a few in each round."""

    stopped = Passage(
        "🛑 The competition was stopped, so nobody wins it. Its finished games stay rated.",
        f"{TITLE} · stopped",
        key=True,
    )

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.options: Options = cast.options
        self.rounds: list[Round] = []
        self.standings: Sequence[Standing] = ()
        self.planned = self.remarks = 0

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case events.Begun(entrants, planned):
                yield from self._opening(entrants, planned)
            case events.Paired():
                yield from self._pairings(event)
            case events.GameWon(_, table, winner, match):
                won = match.wins[match.seats.index(winner)]
                games = f"{won}–{sum(match.wins) - won}"
                yield Passage(f"Table {table}: {self.names[winner]} takes a game, which makes it {games}.")
            case events.Decided(_, table, match):
                yield Passage(f"Table {table}: {result(self.options, match, self.names)}", key=True)
                yield from self._remark(match)
            case events.Restarted(_, table, _, ordered):
                why = "a replay has been ordered" if ordered else "the game ended with no result"
                yield Passage(f"Table {table}: {why}, so they play again.", key=True)
            case events.Entered(seat, again):
                yield Passage(f"👋 {self.names[seat]} {'is back' if again else 'joins'} for the next round.", key=True)
            case events.Departed(seat, why):
                missed = counted(self.cast.content.absences, "round")
                yield Passage(_DEPARTURES[why].format(name=self.names[seat], rounds=missed), key=True)
            case events.RoundEnded():
                yield from self._interval(event)
            case events.Ended():
                yield from self._finale(event)

    def _opening(self, entrants: int, planned: int) -> Iterator[Passage]:
        lines = [
            f"{counted(entrants, 'entrant')} play a {format_of(self.options)} of {counted(planned, 'round')}.",
            "Each game has its own thread. Follow your ping or your table's link, and press **Ready**.",
        ]
        yield Passage("\n".join(lines), f"🏟️ {escape(title_of(self.options))}", key=True)
        yield from self.jester("opening", count=entrants)

    def _pairings(self, paired: events.Paired) -> Iterator[Passage]:
        self.planned = paired.planned
        self.remarks = 0
        title, players = round_name(self.options, paired.round, paired.planned), sum(map(len, paired.tables))
        seating = f"{counted(players, 'entrant')} play at {counted(len(paired.tables), 'table')}."
        if len(paired.tables) == 1:
            seating = f"{listed(self.names[seat] for seat in paired.tables[0])} play each other."
        yield Passage(seating, title, key=True)
        if self.cast.whole:
            for table, seats in enumerate(paired.tables, 1):
                yield Passage(f"Table {table}: {listed(self.names[seat] for seat in seats)}.")
        if len(paired.byes) == 1:
            prize = "goes through" if self.options.knockout else "scores a point"
            yield Passage(f"☕ {self.names[paired.byes[0]]} has a bye, and {prize}.", key=True)
        elif paired.byes:
            yield Passage(f"☕ {self._named(paired.byes)} have byes, and go through.", key=True)
        if 1 < paired.round == paired.planned:
            yield from self.jester("last_round")

    def _named(self, seats: Sequence[int]) -> str:
        if len(seats) > _MOST_NAMED:
            return counted(len(seats), "entrant")
        return listed(self.names[seat] for seat in seats)

    def _remark(self, match: Match) -> Iterator[Passage]:
        if self.remarks >= _REMARKS_A_ROUND or match.winner is None:
            return
        if match.how == "walkover" and self.cast.voice.first_time("walkover"):
            situation, loser = "walkover", match.absent[0]
        elif match.how == "played" and (toppled := self._toppled(match, match.winner)):
            situation, loser = toppled
        else:
            return
        self.remarks += 1
        yield from self.jester(situation, winner=self.names[match.winner], loser=self.names[loser])

    def _toppled(self, match: Match, winner: int) -> tuple[str, int] | None:
        """Find a loser who was expected to win: one with a clearly better rating, or the leader."""
        losers, picks = [seat for seat in match.order if seat != winner], self.cast.picks
        favourite = max(losers, key=lambda seat: picks[seat].rating, default=winner)
        if picks[favourite].rating >= picks[winner].rating + UPSET_GAP:
            return "upset", favourite
        if self.standings and not self.options.knockout and self.standings[0].seat in losers:
            return "leader_falls", self.standings[0].seat
        return None

    def _interval(self, ended: events.RoundEnded) -> Iterator[Passage]:
        self.rounds.append(ended.results)
        self.standings = ended.standings
        picture = round_picture(self.cast, tuple(self.rounds), ended.standings)
        if self.options.knockout:
            left = [one.seat for one in ended.standings if one.status == "in"]
            text = f"{self._named(left)} are still in." if len(left) > 1 else "The last table is decided."
        else:
            text = "\n".join(rankings(self.options, ended.standings[:_PODIUM], self.names))
        yield Passage(text, f"After round {ended.round}", [picture], key=True)

    def _finale(self, end: events.Ended) -> Iterator[Passage]:
        early = [_EARLY_ENDS[end.why]] if end.why in _EARLY_ENDS else []
        if end.champion is None:
            text = "\n".join(["Nobody has won this competition.", *early])
            yield Passage(text, f"{TITLE} · no champion", key=True)
            return
        champion = self.names[end.champion]
        prize = f"**{escape(self.options.name)}**" if self.options.name else f"the {format_of(self.options)}"
        lines = [f"🏆 **{champion}** wins {prize}.", *early, *self._tie_break(end.standings), ""]
        lines += rankings(self.options, end.standings[:_PODIUM], self.names, final=True)
        picture = podium_picture(self.cast, title_of(self.options), end.standings)
        yield Passage("\n".join(lines), f"{TITLE} · {champion} wins", [picture], key=True)
        if self.cast.whole:
            yield from map(Passage, rankings(self.options, end.standings[_PODIUM:], self.names, final=True))
        outsider = self.cast.picks[0].rating >= self.cast.picks[end.champion].rating + 2 * UPSET_GAP
        yield from self.jester("outsider" if outsider else "champion", key=True, name=champion)

    def _tie_break(self, standings: Sequence[Standing]) -> Iterator[str]:
        first, second, *_ = standings
        if self.options.knockout or first.points != second.points or second.status == "removed":
            return
        if first.byes < second.byes:
            yield "The tie goes to the entrant who had fewer byes."
        elif first.missed < second.missed:
            yield "The tie goes to the entrant who missed fewer rounds."
        elif first.opponents > second.opponents:
            yield f"The tie goes to opponents' points, {round(first.opponents, 1):g} to {round(second.opponents, 1):g}."
        else:
            yield "Points and opponents' points are level, so the later tie-breaks decide: wins, whom they beat, seed."

    def board(self, scene: Scene) -> Panel:
        return board.table(self.cast, scene.view)

    def details(self, scene: Scene) -> Panel:
        return board.all_tables(self.cast, scene.view)


LOOK = Look(
    title=TITLE,
    emoji="🏟️",
    colour=COLOUR,
    pitch="Play each other over several rounds, with every game in a thread of this channel.",
    players=f"2–{MOST_ENTRANTS}",
    command="/tournament host",
    topic="hub",
    narrator=HubNarrator,
    rules=guide.rules,
    lobby=guide.lobby,
    afterwards=[board.FINAL_STANDINGS],
)
