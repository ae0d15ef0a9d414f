"""One match: played with dice, or solved exactly."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from bot.games.dice import Dice
from bot.games.tournament.fighters import Content, Fighter, Rating, rating


class Round(Struct, frozen=True, array_like=True, gc=False):
    """Every die of a round, a byte each: the first fighter's attack and defense, then the second's."""

    first_attack: bytes
    first_defense: bytes
    second_attack: bytes
    second_defense: bytes

    @property
    def taken(self) -> tuple[int, int]:
        """The damage to the first fighter, and to the second."""
        return max(sum(self.second_attack) - sum(self.first_defense), 0), max(
            sum(self.first_attack) - sum(self.second_defense), 0
        )


def fight(content: Content, first: Fighter, second: Fighter, dice: Dice) -> tuple[int, list[list[Round]]]:
    """Return the winning side, and the rounds of each attempt. All but the last attempt end in a double knock-out."""
    ours, theirs = rating(content, first, second), rating(content, second, first)
    a, b = ours.attack, ours.attack + ours.defense
    c = b + theirs.attack
    attempts: list[list[Round]] = []
    while True:
        attempts.append(rounds := [])
        first_hurt = second_hurt = 0
        while first_hurt < content.knockout and second_hurt < content.knockout:
            rolls = bytes(dice.d6(c + theirs.defense))
            rounds.append(Round(rolls[:a], rolls[a:b], rolls[b:c], rolls[c:]))
            to_first, to_second = rounds[-1].taken
            first_hurt, second_hurt = first_hurt + to_first, second_hurt + to_second
        if min(first_hurt, second_hurt) < content.knockout:
            return int(first_hurt >= content.knockout), attempts


def chance(content: Content, first: Fighter, second: Fighter) -> float:
    """Return the exact chance that the first fighter wins."""
    ours, theirs = rating(content, first, second), rating(content, second, first)
    wins, losses = _solve(Rating(*ours[:2]), Rating(*theirs[:2]), content.knockout)
    return wins / (wins + losses)  # A double knock-out starts over, so only the other endings count.


@lru_cache(maxsize=256)
def _damage(attack: int, defense: int, knockout: int) -> list[float]:
    """Return the chance of each damage in a round, with all from the knock-out up counted as it."""
    ways = Counter({0: 1})
    for sign in [1] * attack + [-1] * defense:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, 7):
                ways[total + sign * face] += count
    chances = [0.0] * (knockout + 1)
    for total, count in ways.items():
        chances[min(max(total, 0), knockout)] += count / 6 ** (attack + defense)
    return chances


@lru_cache(maxsize=4096)
def _solve(ours: Rating, theirs: Rating, knockout: int) -> tuple[float, float]:
    """Return the chances that one attempt is won and lost, from the Markov chain over both fighters' damage."""
    to_us, to_them = _damage(theirs.attack, ours.defense, knockout), _damage(ours.attack, theirs.defense, knockout)
    moving = 1 - to_us[0] * to_them[0]
    reached = [[0.0] * (knockout + 1) for _ in range(knockout + 1)]
    reached[0][0] = 1
    for hurt in range(knockout):
        # The two blows of a round are independent, so ours is spread along the row once, and theirs then moves it all.
        row, struck = reached[hurt], [0.0] * (knockout + 1)
        for dealt in range(knockout):
            leaving = (row[dealt] + to_us[0] * struck[dealt]) / moving
            for more, share in enumerate(to_them):
                struck[min(dealt + more, knockout)] += leaving * share
        for more, share in enumerate(to_us):
            after = min(hurt + more, knockout)
            reached[after] = [held + share * come for held, come in zip(reached[after], struck, strict=True)]
    return sum(row[knockout] for row in reached[:knockout]), sum(reached[knockout][:knockout])
