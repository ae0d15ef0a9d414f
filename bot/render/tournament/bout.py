"""One match as one chapter: the pairing, the fight and the result, with the Jester throughout."""

from collections.abc import Iterator, Sequence
from itertools import product

from bot.games.predictions import Predictions
from bot.games.tournament.classic import Match
from bot.games.tournament.fighters import favourite, rating
from bot.language import number as numeral
from bot.language import tr, trn
from bot.render.text import INDENT, length, listed
from bot.render.tournament import remarks
from bot.render.tournament.exchanges import Exchanges
from bot.render.tournament.results import Results
from bot.render.tournament.rounds import CORNERS, Attempt, Detail, Stretch
from bot.render.tournament.words import attribute_name, figures, percent

LONGEST_MATCH, EXTRA_ROUNDS, LONGEST_UNFOLDED = 2300, 4, 30
# Room is set aside before anything is said, so that neither the Jester's words nor the gallery change what is folded.
_FRAME, _NAMINGS, _REMARK = 440, 3, 115
BRACKET_FINAL = 2
"""The rounds that are left after a bracket's final. From there on every match has its jokes."""


def introduction(results: Results, pair: tuple[int, int]) -> Iterator[str]:
    """Yield two fighters' weapons, attributes and dice against each other."""
    fighters = [results.draw.entrants[nth].fighter for nth in pair]
    for side, fighter in enumerate(fighters):
        dice = rating(results.cast.content, fighter, fighters[1 - side])
        yield f"{CORNERS[side]} {results.armed(pair[side])}"
        yield INDENT + figures(fighter)
        rolls = f"{INDENT}🎲 " + tr("attack {attack}, defense {defense}", attack=dice.attack, defense=dice.defense)
        yield (
            tr("{rolls} (bonus for {bonuses})", rolls=rolls, bonuses=listed(map(attribute_name, dice.bonuses)))
            if dice.bonuses
            else rolls
        )


class Bout:
    """The wording of one match. `health` has both sides' HP as far as the fight has been told."""

    def __init__(self, results: Results, match: Match) -> None:
        self.results, self.cast, self.match = results, results.cast, match
        self.fighters = [results.draw.entrants[nth].fighter for nth in match.pair]
        self.names = [results.name(nth) for nth in match.pair]
        self.backed = favourite(*self.fighters).side
        self.decider = self._attempt(-1)
        self.headline = results.draw.stage(match.number).rounds_left <= BRACKET_FINAL
        self.followed = any(results.draw.entrants[nth].seat is not None for nth in match.pair)
        self.health = (self.decider.knockout, self.decider.knockout)

    @property
    def leader(self) -> int | None:
        first, second = self.health
        return None if first == second else int(second > first)

    def _attempt(self, nth: int) -> Attempt:
        exchanges = Exchanges(self.cast.content, self.fighters, self.match.number + nth)
        return Attempt(self.match.attempts[nth], self.cast.content.knockout, exchanges)

    def _say(
        self, situations: Sequence[str], side: int, plainly: str, *, notable: bool = False, **words: object
    ) -> str:
        """Return a joke if the match is worth one, and otherwise the remark put `plainly`.

        A member's match or a `notable` moment gets a joke that he can spare, but never from the last situation:
        that is the most general, and is kept for the headline matches. A server's own new lines suit any match.
        """
        voice, words = self.cast.voice, {"name": self.names[side], "foe": self.names[1 - side], **words}
        if not self.headline:
            spare = [*filter(voice.fresh, situations[:-1])] if self.followed or notable else []
            situations = [*filter(voice.taught, situations), *spare]
        return (voice.say(situations, words) if situations else None) or plainly.format_map(words)

    def pairing(self) -> str:
        lines = [*introduction(self.results, self.match.pair)]
        if any(calls := self.cast.attached[Predictions].tally(self.match.number)):
            lines.append(
                tr("🔮 The gallery: {red} for 🔴, {blue} for 🔵", red=numeral(calls[0]), blue=numeral(calls[1]))
            )
        line = self._say(remarks.before(self.cast.content, *self.fighters), self.backed, tr("I back {name}."))
        return "\n".join([*lines, f"🃏 *{line}*\n"])

    def fight(self) -> list[tuple[str, tuple[int, int]]]:
        """Return the fight in the pieces that appear one by one, each with both sides' HP after it."""
        restarts, plan = len(self.match.attempts) - 1, self._plan()
        pieces = []
        if restarts >= len(plan):
            count = trn("{count} double knock-out", "{count} double knock-outs", restarts)
            remark = self._say(["restarts"], 0, tr("Both passed halfway each time."), count=count)
            pieces.append(
                (
                    trn(
                        "💫 **{count} double knock-out!** They start over.",
                        "💫 **{count} double knock-outs!** They start over.",
                        restarts,
                    )
                    + f"\n🃏 *{remark}*",
                    self.health,
                )
            )
        for attempt, stretches in plan:
            for one in stretches:
                lines = [one.text, *self._halfways(attempt, one.last)]
                if attempt is not self.decider and one is stretches[-1]:
                    lines.append(tr("💫 **Double knock-out!** They start over.") + "\n")
                pieces.append(("\n".join(lines), attempt.health(one.last)))
        return pieces

    def _plan(self) -> list[tuple[Attempt, list[Stretch]]]:
        """Tell as much as fits in a message. A single restart is told too, if it can be; more are folded."""
        tries = [[self.decider]]
        if len(self.match.attempts) == 2:
            tries.insert(0, [self._attempt(0), self.decider])
        if self.cast.whole:
            return [
                (one, list(one.stretches(len(one.rounds), "totals" if len(one.rounds) > LONGEST_UNFOLDED else "lines")))
                for one in tries[0]
            ]
        name = max(map(length, self.names))
        for attempts in tries:
            spoken = 2 + sum(len(one.halfways) for one in attempts) + (len(attempts) < len(self.match.attempts))
            room = LONGEST_MATCH - _FRAME - _NAMINGS * name - spoken * (_REMARK + name)
            most = EXTRA_ROUNDS // len(attempts)
            short = all(len(one.rounds) <= LONGEST_UNFOLDED for one in attempts)
            details: list[Detail] = ["lines", "dice", "totals"] if short else ["totals"]
            for detail, extra in product(details, range(most, -1, -1)):
                plan = [(one, list(one.stretches(extra, detail))) for one in attempts]
                if sum(length(stretch.text) + 1 for _, stretches in plan for stretch in stretches) <= room:
                    return plan
        return plan

    def _halfways(self, attempt: Attempt, nth: int) -> Iterator[str]:
        if blows := [blow for blow in attempt.halfways if blow.round == nth]:
            situations, side, plainly = remarks.halfway(attempt, blows, self.backed)
            yield f"🃏 *{self._say(situations, side, plainly, damage=blows[0].after - blows[0].before)}*"

    def result(self) -> str:
        """Return the result and the Jester's verdict, once the match is in the results."""
        results, side = self.results, self.match.winner
        contest, rounds, left = results.contests[-1], len(self.decider.rounds), self.decider.left(side)
        odds, right = percent(contest.chance), side == self.backed
        weapons = self.fighters[side].weapon, self.fighters[1 - side].weapon
        situations = remarks.history(*(results.wins[entrant] for entrant in results.bouts[-1]))
        situations += remarks.after(contest, self.decider, weapons, results.streak, self.match.number)
        upset = contest.chance < remarks.UPSET
        words = {"loser": self.names[1 - side], "chance": odds, "rounds": numeral(rounds), "run": results.streak}
        lesson = self._say(situations, side, "", notable=upset, **words)
        verdict = (
            self._say(["right"], side, tr("I was right.")) if right else self._say(["wrong"], side, tr("I was wrong."))
        )
        health = tr("unhurt") if left == self.decider.knockout else tr("{left} HP left", left=left)
        facts = " · ".join([trn("{count} round", "{count} rounds", rounds), health, tr("{odds} chance", odds=odds)])
        summary = tr("⚡ Upset! {facts}", facts=facts) if upset else facts
        remark = f"{verdict} {lesson}".rstrip()
        return "\n" + tr("🏆 **{name}** wins!", name=self.names[side]) + f"\n{summary}\n🃏 *{remark}*"
