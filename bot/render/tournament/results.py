"""What has been told so far, summed up: brackets, members' finishes and the predictions."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.games.game import Contest
from bot.games.predictions import Predictions, PredictionScore
from bot.games.ranking import shared_places
from bot.games.tournament.classic import Match, contest_of
from bot.games.tournament.draw import Draw
from bot.games.tournament.fighters import Bracket
from bot.language import tr, translated, trn
from bot.render.cards import Drawing, Picture
from bot.render.look import Cast
from bot.render.regalia import Arms
from bot.render.text import escape, lines_within, listed, scored_place
from bot.render.tournament.remarks import UPSET
from bot.render.tournament.words import percent, stage_name, weapon_icon

MEMBER = "👤"
UPSETS_LISTED, PROPHETS_LISTED = 3, 10


class Billing(NamedTuple):
    """A fighter on a picture, with a fallback for a name that the font cannot draw."""

    name: str
    fallback: str
    weapon: str
    arms: Arms | None = None


class Results:
    """The matches told so far, in order."""

    def __init__(self, cast: Cast, draw: Draw) -> None:
        self.cast = cast
        self.draw = draw
        self.predictions = cast.attached[Predictions]
        self.bouts: list[tuple[int, int]] = []
        self.winners: list[int] = []
        self.contests: list[Contest] = []
        self.wins: defaultdict[int, list[Contest]] = defaultdict(list)
        self.right = self.streak = 0
        self._was_right = False

    def add(self, match: Match) -> Contest:
        """Note a match's winner and loser, and how the Jester's call went."""
        contest = contest_of(self.cast.content, self.draw, match.pair, match.winner)
        right = contest.winner == contest.favourite
        self.streak = self.streak + 1 if right == self._was_right else 1
        self.right, self._was_right = self.right + right, right
        self.bouts.append((match.pair[match.winner], match.pair[1 - match.winner]))
        self.winners.append(match.pair[match.winner])
        self.contests.append(contest)
        self.wins[match.pair[match.winner]].append(contest)
        return contest

    def plain_name(self, entrant: int) -> str:
        return self.draw.entrants[entrant].shown_name(self.cast.content, self.cast.names)

    def name(self, entrant: int) -> str:
        return escape(self.plain_name(entrant))

    def billed(self, entrant: int) -> str:
        """Return a name in bold, marked if it is a member's."""
        name = self.name(entrant)
        return f"**{name}**" if self.draw.entrants[entrant].seat is None else f"**{name}** {MEMBER}"

    def armed(self, entrant: int) -> str:
        weapon = self.draw.entrants[entrant].fighter.weapon
        return f"{self.billed(entrant)} · {weapon_icon(weapon)} {translated(weapon)}"

    def bracket(self, bracket: Bracket) -> list[str]:
        """Sum up a finished bracket: its champion's road, its upsets and its members."""
        numbers = [number for number in range(len(self.bouts)) if self.draw.stage(number).bracket == bracket]
        champion = self.bouts[numbers[-1]][0]
        road = [
            tr(
                "Round {round}: beat {name} ({odds})",
                round=self.draw.stage(number).round,
                name=self.name(self.bouts[number][1]),
                odds=self._odds(number),
            )
            for number in numbers
            if self.bouts[number][0] == champion
        ]
        upsets = sorted((n for n in numbers if self.contests[n].chance < UPSET), key=lambda n: self.contests[n].chance)
        shocks = [
            tr(
                "{winner} beat {loser} ({odds})",
                winner=self.name(self.bouts[number][0]),
                loser=self.name(self.bouts[number][1]),
                odds=self._odds(number),
            )
            for number in upsets[:UPSETS_LISTED]
        ]
        right = sum(self.contests[number].winner == self.contests[number].favourite for number in numbers)
        parts = [
            "\n".join([f"🏆 {self.armed(champion)}", *road]),
            "\n".join(["\n" + trn("⚡ **{count} upset**", "⚡ **{count} upsets**", len(upsets)), *shocks])
            if upsets
            else "",
            self.finishes(numbers, (champion, tr("wins the bracket")), 800),
            "\n" + tr("🃏 The Jester called {right} of {total}.", right=right, total=len(numbers)),
        ]
        return [part for part in parts if part]

    def champion_picture(self, champion: int) -> Picture:
        """Show the champion, and whom they beat."""
        fighters = len(self.draw.entrants)
        billing = self._billing(champion)
        bouts = zip(self.bouts, self.contests, strict=True)
        road = [(self._billing(loser), contest.chance) for (winner, loser), contest in bouts if winner == champion]
        beaten = listed(foe.name for foe, _ in road)
        alt = tr(
            "The crowned arms of {name}, champion of {fighters}, who beat {beaten}.",
            name=billing.name,
            fighters=fighters,
            beaten=beaten,
        )
        drawing = Drawing("bot.render.tournament.poster", "poster", (billing, fighters, road))
        return Picture("champion.png", alt, drawing)

    def _billing(self, entrant: int) -> Billing:
        one = self.draw.entrants[entrant]
        username = "" if one.seat is None else self.cast.username(one.seat)
        arms = None if one.seat is None else self.cast.regalia(one.seat).arms
        return Billing(
            self.plain_name(entrant), username or tr("Fighter {number}", number=entrant + 1), one.fighter.weapon, arms
        )

    def _odds(self, number: int) -> str:
        return tr("{odds} chance", odds=percent(self.contests[number].chance))

    def finishes(self, numbers: Sequence[int], first: tuple[int, str], most: int, forfeited: Sequence[int] = ()) -> str:
        """Say how far each member came, but for the `forfeited`. `first` is the winner, and what to call them."""
        ends = dict([first])
        for number in reversed(numbers):
            for who in self.bouts[number]:
                ends.setdefault(who, tr("out: {stage}", stage=stage_name(self.draw, number)))
        seats = {who: seat for who in ends if (seat := self.draw.entrants[who].seat) is not None}
        lines = [f"**{self.name(who)}** · {ends[who]}" for who, seat in seats.items() if seat not in forfeited]
        return f"\n{MEMBER} **{tr('Members')}**\n{lines_within(lines, most)}" if lines else ""


def prophecies(prophets: Sequence[PredictionScore]) -> list[str]:
    """List the best callers, and the Jester wherever he stands. Equal points share a place."""
    places = shared_places(one.points for one in prophets)
    lines = []
    for nth, one in enumerate(prophets):
        if nth < PROPHETS_LISTED or one.user_id is None:
            name = f"🃏 **{escape(one.name)}**" if one.user_id is None else f"**{escape(one.name)}**"
            rank = scored_place(places[nth], one.points)
            lines.append(f"{rank} {name} · {trn('{count} pts', '{count} pts', one.points)} · {one.right}/{one.called}")
    return lines
