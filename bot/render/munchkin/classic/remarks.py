"""What the Jester notices in Classic Munchkin."""

from collections import Counter
from collections.abc import Sequence

from bot.games.munchkin.cards import Content
from bot.games.munchkin.events import Fought, Found, Traded, Turn
from bot.language import translated
from bot.render.munchkin.race import Race
from bot.render.munchkin.telling import Cue
from bot.render.text import applicable

LOW_HP, RICH, HABIT = 10, 50, 3
COMMON = frozenset({"fall", "dragon_death", "later_winner"})
_GREAT = {"fall", "dragon_death", "dragon_slain", "near_death", "level_nine", "comeback", "seesaw", "avenged"}
_SHRUGS = {"Pitfall": "rogue_dodge", "Barfight": "fighter_brawl", "Fairy": "fairy_snub"}


class Watcher:
    """Remembers a game's turns, and says what is remarkable in each."""

    def __init__(self, content: Content, names: Sequence[str]) -> None:
        self._content, self._names, self._race = content, names, Race(len(names))
        self._losses: Counter[tuple[int, str]] = Counter()

    def turn(self, turn: Turn) -> list[Cue]:
        """Return the remarks that a turn invites, best first. A winning turn has its own announcement."""
        was, now, goal = turn.before, turn.after, self._content.goal
        lead = self._race.move(turn.seat, now.level)
        clashes = turn.clashes if isinstance(turn, Fought) else []
        dragons = {clash.end for clash in clashes if clash.monster == "Dragon"}
        if now.hp == 0:
            situations = ["dragon_death" if dragons - {"won"} else "fall"]
        else:
            situations = applicable(
                (dragons == {"won"}, "dragon_slain"),
                (now.hp <= LOW_HP < was.hp, "near_death"),
                (was.level < now.level == 9 == goal - 1, "level_nine"),
            )
            situations += [*lead, *self._card(turn), *applicable((was.coins <= RICH < now.coins, "rich"))]
        words = {
            "name": self._names[turn.seat], "rival": self._names[self._race.ousted], "hp": now.hp, "coins": now.coins,
            "monster": translated(clashes[0].monster) if clashes else "",
        }  # fmt: skip
        return [Cue(one, words, one in _GREAT) for one in situations] if now.level < goal else []

    def _card(self, turn: Turn) -> list[str]:
        if isinstance(turn, Found):
            return [_SHRUGS[turn.card]] if turn.ignored and turn.card in _SHRUGS else []
        if isinstance(turn, Traded):
            wasted = turn.deal == "buy-health" and turn.before.hp == turn.after.hp
            return applicable((wasted, "wasted_potion"), (turn.deal == "broke", "broke"))
        assert isinstance(turn, Fought)
        return self._fight(turn)

    def _fight(self, fight: Fought) -> list[str]:
        won, monster = fight.after.level > fight.before.level, fight.clashes[0].monster
        if fight.gang:
            return ["gang_beaten" if won else "gang_lost"]
        if won:
            return applicable((self._losses.pop((fight.seat, monster), 0) >= HABIT, "avenged"))
        self._losses[fight.seat, monster] += 1
        return applicable(
            (self._losses[fight.seat, monster] == HABIT, "nemesis"),
            (fight.attack == self._content.monsters[monster].force, "tie_lost"),
            (fight.after.force < fight.before.force, "drained"),
        )
