"""Dice that roll what a test tells them to."""

from bot.games.dice import Dice


class Scripted(Dice):
    """Gives its numbers in order: faces for `d6`, and the result itself for `below`, `chance` and `pick`."""

    def __init__(self, *rolls):
        super().__init__("scripted", "play")
        self.rolls = list(rolls)

    def below(self, bound):
        roll = self.rolls.pop(0)
        assert 0 <= roll < bound
        return roll

    def d6(self, count):
        return [self.rolls.pop(0) for _ in range(count)]
