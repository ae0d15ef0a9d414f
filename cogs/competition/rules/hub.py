"""The hub's rules. Nobody moves here: it pairs a round, is told how each game ended, and pairs the next."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.errors import RefusedError
from bot.games.dice import Dice
from bot.games.game import BEAT, Game, Outcome, Prompt, Types
from bot.language import later
from cogs.competition.rules import events, groups, knockout, matches, swiss
from cogs.competition.rules.schedule import knockout_rounds, planned_rounds
from cogs.competition.rules.setup import FEWEST_ENTRANTS, MOST_ENTRANTS, Content, Entrant, Entries, Options
from cogs.competition.rules.standings import standings
from cogs.competition.rules.state import (
    Departure,
    Ending,
    Key,
    Match,
    Pairing,
    Progress,
    Result,
    Round,
    Standing,
    State,
    Status,
    View,
)

BETWEEN_ROUNDS = Prompt("beat", length=4)
NOTHING_TO_LEAVE = later("You have no games left in this competition, so there is nothing to withdraw from.")


class Hub(Game[Content, Options, Entrant, State, View]):
    """A Swiss or a knockout. Every method refuses before its first change, and ignores a key that is out of date."""

    game = "hub"
    types = Types(Content, Options, Entrant, State, events.EVENTS)
    seating = Entries
    version = 2
    hub = True

    @classmethod
    def version_of(cls, content: Content, options: Options) -> int:
        return content.version

    def begin(self) -> State:
        self._prepared: tuple[bytes, Round | Ending] | None = None
        self.events.append(events.Begun(len(self.picks), planned_rounds(self.options, len(self.picks))))
        return State(["in"] * len(self.picks))

    def prompt(self) -> Prompt | None:
        state = self.state
        if state.ending:
            return None
        if state.in_play:
            return Prompt("window")
        return BETWEEN_ROUNDS if 0 < len(state.rounds) < self._planned() else BEAT

    def view(self, seat: int | None) -> View:
        state, ranked = self.state, self._standings()
        return View(
            self._planned(),
            state.rounds,
            state.in_play,
            ranked,
            self._joinable(),
            state.ending,
            self._champion(),
            state.deadline,
        )

    def outcome(self) -> Outcome:
        places, champion = [one.place for one in sorted(self._standings(), key=lambda one: one.seat)], self._champion()
        victor = f"{self.options.game.title()} {'knockout' if self.options.knockout else 'Swiss'}"
        winners = [] if champion is None else [champion]
        return Outcome(places, winners, victor, len(self.state.rounds), capped=self.state.ending != "complete")

    def result(self, names: Sequence[str]) -> dict[str, object]:
        return {"standings": [{"name": names[one.seat], "points": one.points} for one in self._standings()]}

    # Rounds

    def ready(self) -> bool:
        return self.state.in_play or (self._prepared is not None and self._prepared[0] == self.save())

    def prepare(self) -> None:
        self._prepared = self.save(), self._what_follows()

    def advance(self) -> None:
        state = self.state
        if state.in_play or state.ending:
            raise RefusedError("The next round is paired only when every table of this one is decided.")
        following = self._prepared[1] if self._prepared and self.ready() else self._what_follows()
        if isinstance(following, Round):
            state.rounds, state.in_play = [*state.rounds, following], True
            state.deadline = 0
            tables = tuple(match.seats for match in following.matches)
            self.events.append(events.Paired(len(state.rounds), self._planned(), tables, following.byes))
            self._end_round_if_decided()
        else:
            state.ending = following
            self.events.append(events.Ended(following, self._champion(), self._standings()))

    def _what_follows(self) -> Round | Ending:
        options, rounds = self.options, self.state.rounds
        points = {one.seat: one.points for one in self._standings() if one.status == "in"}
        if self.in_last_round():
            return "complete"
        if len(points) < FEWEST_ENTRANTS:
            return "too_few"
        if options.knockout and options.in_pairs:
            return knockout.pair(len(self.picks), points, len(rounds) + 1)
        if options.knockout:
            return knockout.heats(list(points))
        if options.in_pairs:
            return swiss.pair(points, rounds, self._planned() - len(rounds) - 1, self.content.version) or "no_pairing"
        return groups.seat_apart(list(points), rounds, Dice(self.seed, f"round {len(rounds) + 1}"))

    def _planned(self) -> int:
        """Return the number of rounds. Heats take fewer than was planned if many entrants leave."""
        options, state = self.options, self.state
        if options.in_pairs or not options.knockout or not state.rounds:
            return planned_rounds(options, len(self.picks))
        tables = len(state.rounds[-1].matches)
        going_on = tables if state.in_play else state.statuses.count("in")
        return len(state.rounds) + (knockout_rounds(options, going_on) if tables > 1 else 0)

    def in_last_round(self) -> bool:
        """Return whether the last round has been paired."""
        return len(self.state.rounds) >= self._planned()

    def _end_round_if_decided(self) -> None:
        state, played = self.state, self.state.rounds[-1]
        if not all(match.decided for match in played.matches):
            return
        state.in_play = False
        if self.options.knockout:
            ranked = [one.seat for one in self._standings() if one.status == "in"]
            for seat in set(ranked) - knockout.qualifiers(played, ranked, in_pairs=self.options.in_pairs):
                state.statuses[seat] = "eliminated"
        absences = [seat for one in state.rounds for match in one.matches for seat in match.absent]
        for seat in (seat for match in played.matches for seat in match.absent):
            if state.statuses[seat] == "in" and absences.count(seat) >= self.content.absences:
                self._depart(seat, "dropped")
        self.events.append(events.RoundEnded(len(state.rounds), played, self._standings()))

    def _standings(self) -> tuple[Standing, ...]:
        """Rank the entrants. A knockout's losers show as out at once, though a ruling may still bring them back."""
        state, statuses = self.state, [*self.state.statuses]
        if self.options.knockout and state.in_play:
            still_in = {seat for seat, status in enumerate(statuses) if status == "in"}
            for seat in knockout.beaten(state.rounds[-1], still_in, in_pairs=self.options.in_pairs):
                statuses[seat] = "eliminated"
        return standings(self.content, self.options, state.rounds, statuses)

    def _champion(self) -> int | None:
        """Return a finished competition's winner: the last one in a knockout, or a Swiss's leader if they scored."""
        if self.state.ending in (None, "no_threads"):
            return None
        first = self._standings()[0]
        if self.options.knockout:
            return first.seat if first.status == "in" else None
        return first.seat if first.points and first.status != "removed" else None

    # Tables

    def pairings(self) -> list[Pairing]:
        """List the games that should be in play."""
        number = len(self.state.rounds)
        tables = enumerate(self._matches_in_play(), 1)
        return [Pairing(Key(number, table, match.game), match.due) for table, match in tables if not match.decided]

    def set_deadline(self, now: float) -> None:
        """Start the time of a round that lasts days."""
        if self.needs_deadline():
            self.state.deadline = int(now) + (self.options.round_time or 0)

    def needs_deadline(self) -> bool:
        return bool(self.options.round_time) and self.state.in_play and not self.state.deadline

    def observe(self, key: Key, progress: Progress) -> None:
        """Keep what the board shows of an open table."""
        if match := self._open_match(key):
            self._store(key.table, replace(match, progress=progress))

    def report(self, key: Key, result: Result) -> None:
        if before := self._open_match(key):
            match = matches.after_game(before, result, self.options.best_of)
            if not match.decided:
                winner = next(seat for seat in result.order if seat in match.due)
                self.events.append(events.GameWon(key.round, key.table, winner, match))
            self._update(key.table, match)

    def void(self, key: Key) -> None:
        """Take note of a game that ended with no result, as when its thread is deleted."""
        if before := self._open_match(key):
            match = matches.after_void(before, needs_winner=self.options.knockout)
            if not match.decided:
                self.events.append(events.Restarted(key.round, key.table, match.due, ordered=False))
            self._update(key.table, match)

    def call_off(self) -> None:
        """End in mid-round and with no champion, because its games have nowhere to be played."""
        if self.state.in_play:
            self.state.in_play, self.state.ending = False, "no_threads"
            self.events.append(events.Ended("no_threads", None, self._standings()))

    def award(self, table: int, seat: int, by: int | None = None) -> None:
        """Make an entrant the winner of a table. `by` is the seat of whoever rules so, if they have one."""
        match = self.match_to_rule_on(table)
        if seat == match.winner:
            raise RefusedError("Table {table} has that winner already.", table=table)
        if seat not in match.due or self.status(seat) != "in":
            raise RefusedError("Table {table} can be awarded only to one of its players who is still in.", table=table)
        self._update(table, matches.awarded(matches.conceded(match, by), seat))

    def replay(self, table: int) -> None:
        match = self.match_to_rule_on(table)
        due = tuple(seat for seat in match.seats if self.status(seat) == "in")
        if len(due) < FEWEST_ENTRANTS:
            raise RefusedError(
                "Table {table} cannot be replayed, because too few of its players are still in.", table=table
            )
        self.events.append(events.Restarted(len(self.state.rounds), table, due, ordered=True))
        self._update(table, matches.afresh(match, due))

    def _matches_in_play(self) -> Sequence[Match]:
        return self.state.rounds[-1].matches if self.state.in_play else ()

    def _open_match(self, key: Key) -> Match | None:
        return self._matches_in_play()[key.table - 1] if any(one.key == key for one in self.pairings()) else None

    def match_to_rule_on(self, table: int) -> Match:
        if not (in_play := self._matches_in_play()):
            raise RefusedError("No round is in play, and the results of a finished round stand.")
        if not 1 <= table <= len(in_play):
            raise RefusedError("This round has no table {table}.", table=table)
        return in_play[table - 1]

    def _store(self, table: int, match: Match) -> None:
        *earlier, current = self.state.rounds
        changed = (*current.matches[: table - 1], match, *current.matches[table:])
        self.state.rounds = [*earlier, Round(changed, current.byes)]

    def _update(self, table: int, match: Match) -> None:
        self._store(table, match)
        if match.decided:
            self.events.append(events.Decided(len(self.state.rounds), table, match))
            self._end_round_if_decided()

    # Entrants

    def status(self, seat: int) -> Status:
        return self.state.statuses[seat]

    def could_win(self, seat: int) -> bool:
        """Say whether an entrant is in the running. In a Swiss, one who has left keeps their points and may return."""
        return self.status(seat) == "in" if self.options.knockout else self.status(seat) != "removed"

    def join(self, pick: Entrant) -> int:
        """Give a latecomer the next seat. They play from the next round, with no points for those that they missed."""
        self._require_joinable()
        if len(self.picks) >= MOST_ENTRANTS:
            raise RefusedError(
                "This competition is full: it takes {most_entrants} entrants.", most_entrants=MOST_ENTRANTS
            )
        self.picks = [*self.picks, pick]
        self.state.statuses.append("in")
        self.events.append(events.Entered(len(self.picks) - 1, again=False))
        return len(self.picks) - 1

    def rejoin(self, seat: int) -> None:
        """Take back, with the points that they had, an entrant who withdrew or was dropped."""
        if self.status(seat) == "in":
            raise RefusedError("You are in this competition already.")
        if self.status(seat) == "removed":
            raise RefusedError("You were removed from this competition, so you cannot join it again.")
        self._require_joinable()
        self.state.statuses[seat] = "in"
        self.events.append(events.Entered(seat, again=True))

    def withdraw(self, seat: int) -> None:
        if self.state.ending or self.status(seat) != "in":
            raise RefusedError(NOTHING_TO_LEAVE)
        self._depart(seat, "withdrawn")

    def remove(self, seat: int, by: int | None = None) -> None:
        """Put an entrant out for good, and last in the standings. One who is removed `by` themselves concedes."""
        if not self.can_expel(seat):
            raise RefusedError("That entrant is out of the competition already.")
        self._depart(seat, "removed", by)

    def can_expel(self, seat: int) -> bool:
        return not self.state.ending and self.status(seat) != "removed"

    def expel(self, seat: int) -> None:
        self.remove(seat)

    def _joinable(self) -> bool:
        return not (self.options.knockout or self.state.ending or self.in_last_round())

    def _require_joinable(self) -> None:
        if self.options.knockout:
            raise RefusedError("A knockout takes no entrants once its draw is made. Join the next one.")
        if not self._joinable():
            raise RefusedError("The last round has been paired, so it is too late to join. Join the next one.")

    def _depart(self, seat: int, why: Departure, by: int | None = None) -> None:
        self.state.statuses[seat] = why
        self.events.append(events.Departed(seat, why))
        for table, match in enumerate(self._matches_in_play(), 1):
            if not match.decided and seat in match.due:
                self._update(table, matches.without(matches.conceded(match, by), seat))
