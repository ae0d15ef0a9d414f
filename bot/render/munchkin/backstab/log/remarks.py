"""What the Jester notices in Backstab: grudges, friendships, habits and the race."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from bot.games.game import Event
from bot.games.munchkin.backstab.cards import Content, Effect
from bot.games.munchkin.backstab.events import Answered, Change, Fate, Fled, Fought, GameOver
from bot.language import trn
from bot.render.munchkin.backstab.causes import blame
from bot.render.munchkin.race import Race
from bot.render.munchkin.telling import Cue
from bot.render.text import listed

HABIT, NEARLY_THERE = 3, 2
COMMON = frozenset({"betrayed", "fell", "sabotaged", "teamwork", "heckler_pays", "boss_won"})
_GREAT = {
    "revenge", "fooled_twice", "betrayed", "mirrored", "feud", "old_allies", "third_flight", "third_loss", "comeback",
    "seesaw", "match_point", "fell", "long_shot", "free_betrayal", "paid_betrayal", "shouted_down", "crowned",
    "crown_fell", "gouged", "charity", "bidding_war", "no_deal", "beaten_down", "beaten_to_nothing", "false_economy",
    "cut_price_betrayal",
}  # fmt: skip


def _sharpest_knife(names: str, tricks: int) -> str:
    return trn(
        "🔪 Sharpest knife: **{names}**, {count} trick laid",
        "🔪 Sharpest knife: **{names}**, {count} tricks laid",
        tricks,
        names=names,
    )


def _truest_friend(names: str, wins: int) -> str:
    return trn(
        "🤝 Truest friend: **{names}**, {count} win helped",
        "🤝 Truest friend: **{names}**, {count} wins helped",
        wins,
        names=names,
    )


class Watcher:
    """Remembers who did what to whom, and gives the remarks that each event invites, best first."""

    def __init__(self, content: Content, names: Sequence[str]) -> None:
        self._content, self._names, self._race = content, names, Race(len(names))
        self._answered = Answered([], [])
        self._last_helper: int | None = None
        self._grudges: set[tuple[int, int]] = set()  # The victim, and then the culprit.
        self._betrayals: set[tuple[int, int]] = set()
        self._feuds: Counter[frozenset[int]] = Counter()
        self._alliances: Counter[frozenset[int]] = Counter()
        self._flights: Counter[int] = Counter()
        self._losses: Counter[int] = Counter()
        self._tricks_laid: Counter[int] = Counter()
        self._wins_helped: Counter[int] = Counter()

    def notice(self, event: Event) -> list[Cue] | None:
        """Return the remarks that an event invites, or None if it is no chance to speak."""
        match event:
            case Answered():
                self._answered = event
            case Fought():
                return self.fight(event)
            case Fled():
                return self.flight(event)
            case Fate():
                return self.fate(event)
        return None

    def fight(self, fight: Fought) -> list[Cue]:
        self._flights[fight.seat] = 0
        end = self._win(fight) if fight.attack > fight.against else self._loss(fight)
        remarks = [*self._treachery(fight), *self._levels(fight.changes), *end]
        if max(self._race.levels) >= self._content.goal:
            return []
        return sorted(remarks, key=lambda remark: not remark.great)

    def flight(self, fled: Fled) -> list[Cue]:
        self._flights[fled.seat] += 1
        self._losses[fled.seat] = 0
        self._tricks_laid.update(one.seat for one in [*fled.wasted, *fled.curses])
        remarks = [self._about("third_flight", fled.seat)] if self._flights[fled.seat] == HABIT else []
        wasted = [self._about("trap_wasted", fled.seat, one.seat) for one in fled.wasted]
        return [*remarks, *self._levels(fled.changes), *wasted, self._about("fled", fled.seat)]

    def fate(self, fate: Fate) -> list[Cue]:
        self._race.move(fate.change.seat, fate.change.after.level)
        return [self._about(fate.kind, fate.change.seat)]

    def last_word(self, over: GameOver) -> Cue:
        if over.timed_out:
            return self._about("round_limit", over.order[0])
        return self._about("finale" if self._last_helper is None else "kingmaker", over.order[0], self._last_helper)

    def honours(self, forfeited: Sequence[int]) -> Iterator[str]:
        """Name whoever laid the most tricks, and whoever helped to win the most fights."""
        awards = ((self._tricks_laid, _sharpest_knife), (self._wins_helped, _truest_friend))
        for counts, award in awards:
            tally = {seat: count for seat, count in counts.items() if seat not in forfeited}
            if (most := max(tally.values(), default=0)) > 1:
                holders = listed(self._names[seat] for seat in sorted(tally) if tally[seat] == most)
                yield award(holders, most)

    def _about(self, situation: str, seat: int, rival: int | None = None) -> Cue:
        words = {"name": self._names[seat], "rival": "" if rival is None else self._names[rival]}
        return Cue(situation, words, situation in _GREAT)

    def _culprits(self, fight: Fought, effect: Effect) -> list[int]:
        return [one.seat for one in fight.tricks(self._content, effect)]

    def _treachery(self, fight: Fought) -> Iterator[Cue]:
        hero, traitors = fight.seat, self._culprits(fight, "betray")
        saboteurs = [one.seat for one in blame(self._content, fight).boosts]
        for rival in traitors + saboteurs:
            if (rival, hero) in self._grudges:
                self._grudges.remove((rival, hero))
                yield self._about("revenge", hero, rival)
            else:
                self._grudges.add((hero, rival))
        for rival in traitors:
            yield self._about("fooled_twice" if (hero, rival) in self._betrayals else "betrayed", hero, rival)
            self._betrayals.add((hero, rival))
        for rival in (one.seat for one in fight.played if one.seat != hero):
            self._tricks_laid[rival] += 1
            self._feuds[pair := frozenset((hero, rival))] += 1
            if self._feuds[pair] == HABIT:
                yield self._about("feud", hero, rival)
        yield from (self._about("sabotaged", hero, rival) for rival in saboteurs)

    def _levels(self, changes: Iterable[Change]) -> Iterator[Cue]:
        # Highest first, so that nobody seems to lead for a moment on the strength of half a fight's results.
        for change in sorted(changes, key=lambda one: -one.after.level):
            news = self._race.move(change.seat, change.after.level)
            if change.before.level < self._content.goal - NEARLY_THERE <= change.after.level:
                news.append("match_point")
            yield from (self._about(situation, change.seat, self._race.ousted) for situation in news)

    def _win(self, fight: Fought) -> Iterator[Cue]:
        hero, friend = fight.seat, None if self._culprits(fight, "betray") else fight.helper
        self._losses[hero], self._last_helper = 0, friend
        if self._culprits(fight, "boost"):
            yield self._about("mirrored" if self._culprits(fight, "mirror") else "defiant", hero)
        if (min if fight.luck < 0 else max)(fight.rolls) == 6 and fight.attack == fight.against + 1:
            yield self._about("long_shot", hero)
        if friend is not None:
            self._wins_helped[friend] += 1
            self._alliances[pair := frozenset((hero, friend))] += 1
            yield (
                self._about("old_allies", hero, friend) if self._alliances[pair] == HABIT else self._deal(fight, friend)
            )
        yield from (self._about("heckler_pays", hero, rival) for rival in fight.hecklers[:1])

    def _deal(self, fight: Fought, friend: int) -> Cue:
        return self._about("teamwork", fight.seat, friend)

    def _loss(self, fight: Fought) -> Iterator[Cue]:
        hero, offers = fight.seat, self._answered.helpers
        self._losses[hero] += 1
        if self._losses[hero] == HABIT:
            yield self._about("third_loss", hero)
        if fight.helper is None and offers:
            yield self._about("spurned", hero, offers[0])
        if fight.helper is not None and not self._culprits(fight, "betray"):
            yield self._about("both_beaten", hero, fight.helper)
        if fight.attack == fight.against:
            yield self._about("one_short", hero)
        yield from (self._about("heckler_wins", hero, rival) for rival in fight.hecklers[:1])
