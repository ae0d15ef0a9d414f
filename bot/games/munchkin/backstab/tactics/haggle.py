"""How a bot makes a counter-offer, and answers one."""

from collections.abc import Sequence

from bot.games.dice import Dice
from bot.games.munchkin.backstab import fight
from bot.games.munchkin.backstab.moves import answer_of, plan_of
from bot.games.munchkin.backstab.state import Price, View
from bot.games.munchkin.backstab.tactics.hero import BOOST_PER_JEER, Hero, chance
from bot.games.munchkin.backstab.tactics.worth import TRICK, Worth

LEAST_GAIN = 0.1
"""What a counter-offer must leave a bidder, in levels, for a bot to accept it."""
WORTH_ASKING = 0.2
"""What a counter-offer must gain a hero. Each is one more prompt for the table to wait through."""
WHIM = 0.6
"""How far, in levels, a bidder's mood moves that sum, so that the answer cannot be foreseen."""


class Bidder:
    """What a true helper stands to gain by accepting. It comes from public facts, so the hero can work it out too."""

    def __init__(self, hero: Hero, seat: int) -> None:
        view, table = hero.view, hero.view.table
        self.hero, self.seat = hero, seat
        self.worth = Worth(view, seat)
        boost = BOOST_PER_JEER * len(table.jeerers)
        self.likely = chance(hero.odds(seat), -boost)
        self.risk = self.worth.hurt(fight.damage(view, seat))
        alone = hero.expected(chance(hero.odds(), -boost), hero.lone_prize)
        others = [hero.expected(self.likely, hero.kept(price)) for one, price in table.prices.items() if one != seat]
        self.if_refused = max(alone, hero.flight, *others)

    def gain(self, price: Price) -> float:
        hero = self.hero
        pay = self.worth.win(fight.helper_share(hero.view, self.seat, price)) + TRICK
        favour = max(hero.expected(self.likely, hero.kept(price)) - self.if_refused, 0)
        return self.likely * pay - (1 - self.likely) * self.risk - self.worth.spite(hero.seat) * favour

    def accepts(self, price: Price) -> float:
        """Return the chance that a bot accepts this price."""
        return min(max(0.5 + (self.gain(price) - LEAST_GAIN) / (2 * WHIM), 0), 1)


def reply(view: View, seat: int, dice: Dice) -> str:
    """Answer a counter-offer. A false friend wants only to be chosen."""
    if answer_of(view.answer).trick:
        return "accept"
    counter = view.table.counter
    likely = Bidder(Hero(view), seat).accepts(counter.price) if counter else 0
    return "accept" if dice.chance(round(100 * likely)) else "refuse"


def best_plan(view: View, legal: Sequence[str]) -> str:
    """Return the hero's best move, the first of any that are equal. A refusal leaves the best of the other plans."""
    hero, plans = Hero(view), {move: plan_of(move) for move in legal}
    values = {move: hero.value(plan) for move, plan in plans.items()}
    firm = [(plan.helper, values[move]) for move, plan in plans.items() if not plan.counter]
    for helper in {plan.helper for plan in plans.values() if plan.counter and plan.helper is not None}:
        bidder = Bidder(hero, helper)
        refused = max((value for other, value in firm if other != helper), default=bidder.if_refused)
        for move, plan in plans.items():
            if plan.counter and plan.helper == helper:
                values[move] = refused + bidder.accepts(plan.counter) * (values[move] - refused) - WORTH_ASKING
    return max(legal, key=values.__getitem__)
