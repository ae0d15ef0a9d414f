"""What the Jester remembers of a fight: who has been doing what to whom."""

from collections import defaultdict

from bot.games.battle.events import EnemyTurn

STREAK = 3


class Feuds:
    """The blows of one fight. Heroes and enemies are known by their place in the roster."""

    def __init__(self) -> None:
        self.felled_by: dict[int, int] = {}
        """The hero whom each enemy last felled."""
        self._victims: dict[int, list[int]] = defaultdict(list)
        self._slayers: list[int] = []

    def note_blow(self, turn: EnemyTurn) -> None:
        if turn.hero is not None and turn.damage:
            self._victims[turn.enemy].append(turn.hero)
            if not turn.hero_hp:
                self.felled_by[turn.enemy] = turn.hero

    def note_kill(self, hero: int) -> None:
        self._slayers.append(hero)

    def picks_on(self, enemy: int, hero: int) -> bool:
        return self._victims[enemy][-STREAK:] == [hero] * STREAK

    def on_a_streak(self, hero: int) -> bool:
        return self._slayers[-STREAK:] == [hero] * STREAK
