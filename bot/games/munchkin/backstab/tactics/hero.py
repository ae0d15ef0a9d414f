"""How a bot weighs the hero's choices: its own, or those of the hero to whom it might sell help."""

from bot.games.munchkin.backstab import fight
from bot.games.munchkin.backstab.moves import Plan
from bot.games.munchkin.backstab.state import Price, View
from bot.games.munchkin.backstab.tactics.worth import TRICK, Worth

TRUST = 0.9
"""The chance that a helper is true."""
BOOST_PER_JEER = 0.8
"""The force of the tricks that a jeer hides, on average."""
PRICE_FELT = 0.85
"""The share of a price that the hero counts. Bots that drive harder bargains fall behind together."""
FALSE_FRIEND = 3
"""The force that a helper is feared to take away."""
WOUND = 0.5
"""What it is worth to have weakened the boss by losing, in version 2."""


class Hero:
    """The stakes of the fight on the table. They come from public facts alone, whoever's view this is."""

    def __init__(self, view: View) -> None:
        self.view, self.seat, monster = view, view.table.hero, fight.monster_of(view)
        self.worth = worth = Worth(view, self.seat)
        self.spoils = worth.win(fight.hero_share(view))
        # What a win is worth with free help, and with none.
        self.prize = self.spoils + TRICK * fight.hero_draws_trick(view, helped=True)
        self.lone_prize = self.spoils + TRICK * fight.hero_draws_trick(view, helped=False)
        wound = WOUND * (monster.boss and not view.content.doors)
        self.loss = worth.hurt(fight.damage(view, self.seat)) + worth.bad_stuff(monster.bad) - wound
        self.flight = -worth.hurt(fight.damage(view, self.seat, fleeing=True)) * (1 - fight.flee_chance(view))
        self._kept: dict[Price, float] = {}
        self._alone: dict[str, fight.Odds] = {}
        self._likely: dict[tuple[int | None, str], float] = {}

    def value(self, plan: Plan) -> float:
        """Value a plan. A counter-offer is valued as if it were accepted."""
        view = self.view
        trick = view.content.tricks.get(plan.trick)
        spent = TRICK * bool(trick)
        if plan.flees:
            room = view.content.goal - 1 - self.worth.player.level
            return min(trick.power, room) - spent if trick else self.flight
        likely = self._chance(plan.helper, plan.trick)
        if plan.helper is None:
            return self.expected(likely, self.lone_prize) - spent
        # Too small to outweigh a price: among equal offers, it picks the player furthest behind.
        lead = view.table.players[plan.helper].level / 100
        return self.expected(likely, self.kept(plan.counter or view.table.price(plan.helper)) - lead) - spent

    def _chance(self, helper: int | None, trick: str = "") -> float:
        """Return the chance of a win, allowing for a false friend and for the tricks behind jeers."""
        if (helper, trick) not in self._likely:
            view = self.view
            mirrored = bool(trick) and view.content.tricks[trick].effect == "mirror"
            boost = BOOST_PER_JEER * len(view.table.jeerers) * (-1 if mirrored else 1)
            alone = self.odds(None, trick)
            likely = chance(self.odds(helper, trick), -boost)
            if helper is not None:
                likely = TRUST * likely + (1 - TRUST) * chance(alone, -boost - FALSE_FRIEND)
            self._likely[helper, trick] = likely
        return self._likely[helper, trick]

    def odds(self, helper: int | None = None, trick: str = "") -> fight.Odds:
        """Return what `fight.odds` does, working out each trick's part only once."""
        if trick not in self._alone:
            self._alone[trick] = fight.odds(self.view, None, trick)
        alone = self._alone[trick]
        return (
            alone
            if helper is None
            else fight.Odds(alone.attack + fight.aid(self.view, helper), alone.against, alone.luck)
        )

    def kept(self, price: Price) -> float:
        """Value a win with help at this price."""
        if price not in self._kept:
            left = self.worth.win(fight.hero_share(self.view, price))
            self._kept[price] = self.prize - PRICE_FELT * (self.spoils - left)
        return self._kept[price]

    def expected(self, likely: float, prize: float) -> float:
        return likely * prize - (1 - likely) * self.loss


def chance(odds: fight.Odds, shift: float = 0) -> float:
    """Return the chance of a win, with this much more force on the hero's side."""
    return fight.chance_of(odds.attack - odds.against + shift, odds.luck)
