"""The tournament: four brackets, two semi-finals and a final, a match a step."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bot.games.dice import Dice
from bot.games.game import LONG_ODDS, Contest, Event, Feat, Game, Outcome, Prompt, Types
from bot.games.tournament.draw import Draw, Entrant
from bot.games.tournament.entry import USUAL_SIZE, Entries, Options, size_for
from bot.games.tournament.fighters import BRACKETS, Content, Fighter, favourite
from bot.games.tournament.match import Round, chance, fight

FINALS = 3
BETWEEN_MATCHES, PREDICTION_WINDOW = Prompt("beat", length=2.5), Prompt("beat", length=6)


class Drawn(Event, frozen=True):
    """The entrants, bracket by bracket."""

    entrants: list[Entrant]


class Match(Event, frozen=True):
    """A whole match between two entrants. `winner` is a side, 0 or 1."""

    number: int
    pair: tuple[int, int]
    winner: int
    attempts: list[list[Round]]


class Crowned(Event, frozen=True):
    """The end."""

    champion: int


class State(Struct, array_like=True):
    """The winner of each match so far."""

    winners: list[int] = []
    crowned: bool = False


def contest_of(content: Content, draw: Draw, pair: tuple[int, int], winner: int) -> Contest:
    first, second = (draw.entrants[nth].fighter for nth in pair)
    odds = chance(content, first, second)
    return Contest(winner, 1 - odds if winner else odds, favourite(first, second).side)


class Classic(Game[Content, Options, Fighter, State, None]):
    """The Classic rules. There is no view: the state runs ahead of the telling, and would give a result away."""

    game = "tournament"
    pageant = True
    types = Types(Content, Options, Fighter, State, (Drawn, Match, Crowned))
    seating = Entries

    def begin(self) -> State:
        content, size = self.content, size_for(self.options, self.picks)
        dice = Dice(self.seed, "draw")
        aliases = self._aliases(size * len(BRACKETS))
        entrants: list[Entrant] = []
        for bracket in BRACKETS:
            field = [Entrant(pick, seat) for seat, pick in enumerate(self.picks) if pick.bracket == bracket]
            while len(field) < size:
                field.append(Entrant(self.options.generate(content, bracket, dice), None, aliases.pop()))
            entrants += dice.shuffled(field)
        self.draw = Draw(entrants)
        self.events.append(Drawn(entrants))
        return State()

    def _aliases(self, count: int) -> list[int]:
        """Pick names so that a small field shares no first name and no epithet, and a large one no whole name."""
        dice, names, epithets = Dice(self.seed, "names"), len(self.content.names), len(self.content.epithets)
        shift, aliases = dice.below(epithets), []
        for lap in range(-(-count // names)):
            row = lap // epithets * epithets + (lap + shift) % epithets
            aliases += [row * names + first for first in dice.shuffled(range(names))]
        return aliases[:count]

    def prompt(self) -> Prompt | None:
        if self.state.crowned:
            return None
        fought = len(self.state.winners)
        return PREDICTION_WINDOW if fought == 0 or 0 < len(self.draw) - fought <= FINALS else BETWEEN_MATCHES

    def advance(self) -> None:
        winners = self.state.winners
        if pair := self.draw.pairing(len(winners), winners):
            first, second = (self.draw.entrants[nth].fighter for nth in pair)
            side, attempts = fight(self.content, first, second, self.dice)
            self.events.append(Match(len(winners), pair, side, attempts))
            winners.append(pair[side])
        else:
            self.state.crowned = True
            self.events.append(Crowned(winners[-1]))

    def contest(self) -> int | None:
        return len(self.state.winners) if len(self.state.winners) < len(self.draw) else None

    def view(self, seat: int | None) -> None:
        return None

    def feats(self, events: Sequence[Event]) -> Iterable[Feat]:
        for event in events:
            if isinstance(event, Match) and (seat := self.draw.entrants[event.pair[event.winner]].seat) is not None:
                if contest_of(self.content, self.draw, event.pair, event.winner).chance < LONG_ODDS:
                    yield seat, "underdog"
                if not any(one.taken[event.winner] for attempt in event.attempts for one in attempt):
                    yield seat, "unscathed"
                if event.number == len(self.draw) - 1 and self.draw.size >= USUAL_SIZE:
                    yield seat, "champion"

    def outcome(self) -> Outcome:
        draw, winners = self.draw, self.state.winners
        places, contests = [1] * len(self.picks), []
        for number, winner in enumerate(winners):
            pair = draw.pairing(number, winners)
            assert pair is not None
            side = pair.index(winner)
            contests.append(contest_of(self.content, draw, pair, side))
            if (seat := draw.entrants[pair[1 - side]].seat) is not None:
                places[seat] = 2 ** draw.stage(number).rounds_left + 1
        champion = draw.entrants[draw.champion(winners, self.forfeited)]
        seats = [] if champion.seat is None else [champion.seat]
        places = [1 if seat in seats else place for seat, place in enumerate(places)]
        outsider, rounds = "" if seats else champion.name(self.content, ()), draw.stage(len(draw) - 1).round
        return Outcome(places, seats, champion.fighter.weapon, rounds, contests, outsider=outsider)

    def result(self, names: Sequence[str]) -> dict[str, object]:
        champion = self.draw.champion(self.state.winners, self.forfeited) if self.over else None
        return {"champion": None if champion is None else self.draw.entrants[champion].name(self.content, names)}
