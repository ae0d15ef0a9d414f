"""One match as one chapter: the pairing, the fight and the result, with the Jester throughout."""

from collections.abc import Iterator, Sequence

from bot.games.predictions import Predictions
from bot.games.tournament.classic import Match
from bot.games.tournament.fighters import favourite, rating
from bot.render.text import INDENT, counted, length, listed
from bot.render.tournament import remarks
from bot.render.tournament.results import Results
from bot.render.tournament.rounds import CORNERS, Attempt, Stretch
from bot.render.tournament.words import figures, percent

LONGEST_MATCH, EXTRA_ROUNDS, LONGEST_UNFOLDED = 2300, 4, 30
# Room is set aside before anything is said, so that neither the Jester's words nor the gallery change what is folded.
_FRAME, _NAMINGS, _REMARK = 440, 3, 115


def introduction(results: Results, pair: tuple[int, int]) -> Iterator[str]:
    """Yield two fighters' weapons, attributes and dice against each other."""
    fighters = [results.draw.entrants[nth].fighter for nth in pair]
    for side, fighter in enumerate(fighters):
        dice = rating(results.cast.content, fighter, fighters[1 - side])
        yield f"{CORNERS[side]} {results.armed(pair[side])}"
        yield INDENT + figures(fighter)
        rolls = f"{INDENT}🎲 attack {dice.attack}, defense {dice.defense}"
        yield f"{rolls} (bonus for {listed(dice.bonuses)})" if dice.bonuses else rolls


class Bout:
    """The wording of one match. `health` has both sides' HP as far as the fight has been told."""

    def __init__(self, results: Results, match: Match) -> None:
        self.results, self.cast, self.match = results, results.cast, match
        self.fighters = [results.draw.entrants[nth].fighter for nth in match.pair]
        self.names = [results.name(nth) for nth in match.pair]
        self.backed = favourite(*self.fighters).side
        self.decider = Attempt(match.attempts[-1], self.cast.content.knockout)
        self.health = (self.decider.knockout, self.decider.knockout)

    @property
    def leader(self) -> int | None:
        first, second = self.health
        return None if first == second else int(second > first)

    def _say(self, situations: Sequence[str], side: int, **words: object) -> str:
        return self.cast.voice.say(situations, {"name": self.names[side], **words}) or ""

    def pairing(self) -> str:
        lines = [*introduction(self.results, self.match.pair)]
        if any(calls := self.cast.attached[Predictions].tally(self.match.number)):
            lines.append(f"🔮 The gallery: {calls[0]:,} for {CORNERS[0]}, {calls[1]:,} for {CORNERS[1]}")
        line = self._say(remarks.before(self.cast.content, *self.fighters), self.backed)
        return "\n".join([*lines, f"🃏 *{line}*\n"])

    def fight(self) -> list[tuple[str, tuple[int, int]]]:
        """Return the fight in the pieces that appear one by one, each with both sides' HP after it."""
        restarts, plan = len(self.match.attempts) - 1, self._plan()
        pieces = []
        if restarts >= len(plan):
            count = counted(restarts, "double knock-out")
            remark = self._say(["restarts"], 0, count=count)
            pieces.append((f"💫 **{count}!** They start over.\n🃏 *{remark}*", self.health))
        for attempt, stretches in plan:
            for one in stretches:
                lines = [one.text, *self._halfways(attempt, one.last)]
                if attempt is not self.decider and one is stretches[-1]:
                    lines.append("💫 **Double knock-out!** They start over.\n")
                pieces.append(("\n".join(lines), attempt.health(one.last)))
        return pieces

    def _plan(self) -> list[tuple[Attempt, list[Stretch]]]:
        """Tell as much as fits in a message. A single restart is told too, if it can be; more are folded."""
        tries = [[self.decider]]
        if len(self.match.attempts) == 2:
            tries.insert(0, [Attempt(self.match.attempts[0], self.decider.knockout), self.decider])
        if self.cast.whole:
            return [
                (one, list(one.stretches(len(one.rounds), fold=len(one.rounds) > LONGEST_UNFOLDED))) for one in tries[0]
            ]
        name = max(map(length, self.names))
        for attempts in tries:
            spoken = 2 + sum(len(one.halfways) for one in attempts) + (len(attempts) < len(self.match.attempts))
            room = LONGEST_MATCH - _FRAME - _NAMINGS * name - spoken * (_REMARK + name)
            most = EXTRA_ROUNDS // len(attempts)
            every_die = [(most, False)] if all(len(one.rounds) <= LONGEST_UNFOLDED for one in attempts) else []
            for extra, fold in [*every_die, *((fewer, True) for fewer in range(most, -1, -1))]:
                plan = [(one, list(one.stretches(extra, fold=fold))) for one in attempts]
                if sum(length(stretch.text) + 1 for _, stretches in plan for stretch in stretches) <= room:
                    return plan
        return plan

    def _halfways(self, attempt: Attempt, nth: int) -> Iterator[str]:
        for blow in attempt.halfways:
            if blow.round == nth:
                situations = remarks.halfway(attempt, blow, self.backed)
                yield f"🃏 *{self._say(situations, blow.side, damage=blow.after - blow.before)}*"

    def result(self) -> str:
        """Return the result and the Jester's verdict, once the match is in the results."""
        results, side = self.results, self.match.winner
        contest, rounds, left = results.contests[-1], len(self.decider.rounds), self.decider.left(side)
        odds, right = percent(contest.chance), side == self.backed
        weapons = self.fighters[side].weapon, self.fighters[1 - side].weapon
        situations = remarks.history(*(results.wins[entrant] for entrant in results.bouts[-1]))
        situations += remarks.after(contest, self.decider, weapons, results.streak, self.match.number)
        lesson = self._say(
            situations, side, loser=self.names[1 - side], chance=odds, rounds=f"{rounds:,}", run=results.streak
        )
        health = "unhurt" if left == self.decider.knockout else f"{left} HP left"
        facts = f"{counted(rounds, 'round')} · {health} · {odds} chance"
        summary = f"⚡ Upset! {facts}" if contest.chance < remarks.UPSET else facts
        return (
            f"\n🏆 **{self.names[side]}** wins!\n{summary}\n"
            f"🃏 *{self._say(['right' if right else 'wrong'], side)} {lesson}*"
        )
