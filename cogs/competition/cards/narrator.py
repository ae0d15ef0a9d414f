"""A competition's log: a chapter for each round's results, one for the standings after it, and the podium."""

from collections.abc import Iterator, Sequence

from bot.games.game import Event
from bot.language import later, tr, trn
from bot.render.look import Cast, Look, Narrator, Panel, Passage, Scene
from bot.render.text import escape, listed
from cogs.competition.cards import board, guide
from cogs.competition.cards.pictures import podium_picture, round_picture
from cogs.competition.cards.results import result
from cogs.competition.cards.words import COLOUR, format_of, rankings, round_name, title_of
from cogs.competition.rules import events
from cogs.competition.rules.setup import MOST_ENTRANTS, Options
from cogs.competition.rules.state import Match, Round, Standing

TITLE = later("Competition")
UPSET_GAP = 25
"""The rating by which a loser must have led the winner for the result to be an upset."""
_REMARKS_A_ROUND, _PODIUM, _MOST_NAMED = 3, 3, 8
_DEPARTURES = {
    "withdrawn": later("🚪 {name} has withdrawn."),
    "removed": later("🚫 {name} has been removed from the competition."),
}
_EARLY_ENDS = {
    "no_pairing": later("It ends early, because another round would make entrants meet twice."),
    "too_few": later("It ends early, because too few entrants are left for another round."),
    "no_threads": later(
        "It is called off, because Discord gave me no thread to play in. Check that I have Create "
        "Public Threads here. Finished games stay rated."
    ),
}


class HubNarrator(Narrator):
    """Tells results as they come in. The Jester remarks on a few in each round."""

    stopped = Passage(
        later("🛑 The competition was stopped, so nobody wins it. Its finished games stay rated."),
        later("Competition · stopped"),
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
                yield Passage(
                    tr(
                        "Table {table}: {name} takes a game, which makes it {games}.",
                        table=table,
                        name=self.names[winner],
                        games=games,
                    )
                )
            case events.Decided(_, table, match):
                yield Passage(
                    tr("Table {table}: {result}", table=table, result=result(self.options, match, self.names)), key=True
                )
                yield from self._remark(match)
            case events.Restarted(_, table, _, ordered):
                text = (
                    tr("Table {table}: a replay has been ordered, so they play again.", table=table)
                    if ordered
                    else tr("Table {table}: the game ended with no result, so they play again.", table=table)
                )
                yield Passage(text, key=True)
            case events.Entered(seat, again):
                yield Passage(
                    tr("👋 {name} is back for the next round.", name=self.names[seat])
                    if again
                    else tr("👋 {name} joins for the next round.", name=self.names[seat]),
                    key=True,
                )
            case events.Departed(seat, "dropped"):
                text = trn(
                    "💤 {name} is dropped after missing {count} round.",
                    "💤 {name} is dropped after missing {count} rounds.",
                    self.cast.content.absences,
                    name=self.names[seat],
                )
                yield Passage(text, key=True)
            case events.Departed(seat, why):
                yield Passage(tr(_DEPARTURES[why], name=self.names[seat]), key=True)
            case events.RoundEnded():
                yield from self._interval(event)
            case events.Ended():
                yield from self._finale(event)

    def _opening(self, entrants: int, planned: int) -> Iterator[Passage]:
        lines = [
            trn(
                "{entrants} play a {format} of {count} round.",
                "{entrants} play a {format} of {count} rounds.",
                planned,
                entrants=trn("{count} entrant", "{count} entrants", entrants),
                format=format_of(self.options),
            ),
            tr("Each game has its own thread. Follow your ping or your table's link, and press **Ready**."),
        ]
        yield Passage("\n".join(lines), f"🏟️ {escape(title_of(self.options))}", key=True)
        yield from self.jester("opening", count=entrants)

    def _pairings(self, paired: events.Paired) -> Iterator[Passage]:
        self.planned = paired.planned
        self.remarks = 0
        title, players = round_name(self.options, paired.round, paired.planned), sum(map(len, paired.tables))
        seating = trn(
            "{entrants} play at {count} table.",
            "{entrants} play at {count} tables.",
            len(paired.tables),
            entrants=trn("{count} entrant", "{count} entrants", players),
        )
        if len(paired.tables) == 1:
            seating = tr("{name} play each other.", name=listed(self.names[seat] for seat in paired.tables[0]))
        yield Passage(seating, title, key=True)
        if self.cast.whole:
            for table, seats in enumerate(paired.tables, 1):
                yield Passage(
                    tr("Table {table}: {name}.", table=table, name=listed(self.names[seat] for seat in seats))
                )
        if len(paired.byes) == 1:
            name = self.names[paired.byes[0]]
            yield Passage(
                tr("☕ {name} has a bye, and goes through.", name=name)
                if self.options.knockout
                else tr("☕ {name} has a bye, and scores a point.", name=name),
                key=True,
            )
        elif paired.byes:
            yield Passage(tr("☕ {names} have byes, and go through.", names=self._named(paired.byes)), key=True)
        if 1 < paired.round == paired.planned:
            yield from self.jester("last_round")

    def _named(self, seats: Sequence[int]) -> str:
        if len(seats) > _MOST_NAMED:
            return trn("{count} entrant", "{count} entrants", len(seats))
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
            text = (
                tr("{names} are still in.", names=self._named(left))
                if len(left) > 1
                else tr("The last table is decided.")
            )
        else:
            text = "\n".join(rankings(self.options, ended.standings[:_PODIUM], self.names))
        yield Passage(text, tr("After round {round}", round=ended.round), [picture], key=True)

    def _finale(self, end: events.Ended) -> Iterator[Passage]:
        early = [tr(_EARLY_ENDS[end.why])] if end.why in _EARLY_ENDS else []
        if end.champion is None:
            text = "\n".join([tr("Nobody has won this competition."), *early])
            yield Passage(text, tr("Competition · no champion"), key=True)
            return
        champion = self.names[end.champion]
        if title := self.options.name:
            news = tr("🏆 **{champion}** wins **{title}**.", champion=champion, title=escape(title))
        else:
            news = tr("🏆 **{champion}** wins the {format}.", champion=champion, format=format_of(self.options))
        lines = [news, *early, *self._tie_break(end.standings), ""]
        lines += rankings(self.options, end.standings[:_PODIUM], self.names, final=True)
        picture = podium_picture(self.cast, title_of(self.options), end.standings)
        yield Passage("\n".join(lines), tr("Competition · {champion} wins", champion=champion), [picture], key=True)
        if self.cast.whole:
            yield from map(Passage, rankings(self.options, end.standings[_PODIUM:], self.names, final=True))
        outsider = self.cast.picks[0].rating >= self.cast.picks[end.champion].rating + 2 * UPSET_GAP
        yield from self.jester("outsider" if outsider else "champion", key=True, name=champion)

    def _tie_break(self, standings: Sequence[Standing]) -> Iterator[str]:
        first, second, *_ = standings
        if self.options.knockout or first.points != second.points or second.status == "removed":
            return
        if first.byes < second.byes:
            yield tr("The tie goes to the entrant who had fewer byes.")
        elif first.missed < second.missed:
            yield tr("The tie goes to the entrant who missed fewer rounds.")
        elif first.opponents > second.opponents:
            yield tr(
                "The tie goes to opponents' points, {first} to {second}.",
                first=f"{round(first.opponents, 1):g}",
                second=f"{round(second.opponents, 1):g}",
            )
        else:
            yield tr(
                "Points and opponents' points are level, so the later tie-breaks decide: wins, whom they beat, seed."
            )

    def board(self, scene: Scene) -> Panel:
        return board.table(self.cast, scene.view)

    def details(self, scene: Scene) -> Panel:
        return board.all_tables(self.cast, scene.view)


LOOK = Look(
    title=TITLE,
    emoji="🏟️",
    colour=COLOUR,
    pitch=later("Play each other over several rounds, with every game in a thread of this channel."),
    players=f"2–{MOST_ENTRANTS}",
    command="/tournament host",
    topic="hub",
    narrator=HubNarrator,
    rules=guide.rules,
    lobby=guide.lobby,
    afterwards=[board.FINAL_STANDINGS],
)
