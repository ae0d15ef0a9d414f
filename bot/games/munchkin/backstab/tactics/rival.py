"""How a bot answers another player's fight: by selling help, or by getting in the way."""

from collections.abc import Sequence
from math import exp

from bot.games.dice import Dice
from bot.games.munchkin.backstab import fight
from bot.games.munchkin.backstab.cards import Trick
from bot.games.munchkin.backstab.moves import answer_of, offer, prices_open
from bot.games.munchkin.backstab.state import Price, View
from bot.games.munchkin.backstab.tactics.hero import BOOST_PER_JEER, TRUST, Hero, chance
from bot.games.munchkin.backstab.tactics.worth import CURSE, TRICK, Worth

DOUBT = 0.3
"""How far, in levels, the hero's own reckoning may be from the bot's. The hero's hand is unknown."""
UNDERCUT = 0.5
"""How fast the chance of being hired falls with the price, for each other player who can bid."""
OUTBID = 0.5
"""The chance that another player who can bid would help the hero anyway."""
WHIM = 25
"""The percentage by which an offer's value varies, so that a bot's price cannot be foreseen."""


class Rival:
    """What each answer to a window is worth to one seat, against a pass."""

    def __init__(self, view: View, seat: int, dice: Dice) -> None:
        self.view, self.seat, self.dice = view, seat, dice
        self.worth, self.hero = Worth(view, seat), Hero(view)
        self.spite = self.worth.spite(view.table.hero)
        others = [other for other in fight.asked(view) if other != seat]
        self.bidders = sum(bool(prices_open(view, other)) for other in others)
        self.alone, self.helped = self.hero.odds(), self.hero.odds(seat)
        # Everyone gangs up where jeers count, so the force that the others will add is taken for granted.
        self.ganging = fight.jeer_force(view, len(others) // 2)
        self.jeer = fight.jeer_force(view, len(others) // 2 + 1) - self.ganging
        self.risk = self.worth.hurt(fight.damage(view, seat))
        self.unaided = self._unaided(0)
        # The chance that the hero fights with somebody else's help.
        teamed = self.hero.expected(TRUST * self._chance(self.helped), self.hero.kept("coins"))
        self.teams = (1 - (1 - OUTBID) ** self.bidders) * _prefers(teamed, self.unaided)
        # A full hand drops its oldest trick at the next deal.
        self.trick = TRICK / 2 if len(view.hand) == view.content.most_tricks else TRICK

    def choose(self, legal: Sequence[str]) -> str:
        """Return the best answer. From version 3 a false offer has a true one's price, so that it is not given away."""
        values = {move: self.value(move) for move in legal}
        content, best = self.view.content, max(legal, key=values.__getitem__)
        trick = answer_of(best).trick
        if content.doors and trick and content.tricks[trick].effect == "betray":
            honest = max(prices_open(self.view, self.seat), key=lambda price: values.get(offer(price), 0))
            return offer(honest, trick)
        return best

    def value(self, move: str) -> float:
        verb, name, price = answer_of(move)
        if verb == "help":
            return self._offer(price) * (1 + (self.dice.below(2 * WHIM + 1) - WHIM) / 100)
        if verb == "heckle":
            return self._heckle()
        return self._lay(self.view.content.tricks[name], price) if name else 0

    def _offer(self, price: Price) -> float:
        view, likely = self.view, self._chance(self.helped, -BOOST_PER_JEER * self.bidders / 2)
        pay = self.worth.win(fight.helper_share(view, self.seat, price))
        mine = likely * (pay + TRICK) - (1 - likely) * self.risk
        kept = self.hero.kept(price)
        favour = max(self.hero.expected(likely, kept) - self.unaided, 0) * (1 - self.teams)
        return self._hired(kept) * (mine - self.spite * favour)

    def _hired(self, kept: float) -> float:
        """Return the chance that the hero takes an offer which leaves them this much."""
        teamed = self.hero.expected(TRUST * self._chance(self.helped), kept)
        return _prefers(teamed, self.unaided) * exp(-UNDERCUT * self.bidders * (self.hero.prize - kept))

    def _heckle(self) -> float:
        wins, stake = self._wins(self.jeer), self.view.content.heckle
        forfeit = min(stake, self.worth.player.coins) * (1 + self.spite)
        return ((1 - wins) * stake - wins * forfeit) * self.worth.coin + self._harm(self.jeer)

    def _lay(self, trick: Trick, price: Price) -> float:
        view, hero = self.view, self.hero
        power = trick.strength(view.callings[self.seat])
        if trick.effect == "betray":
            kept = hero.kept(price)
            betrayed = hero.expected(self._chance(self.alone, -power), hero.spoils)
            return self._hired(kept) * (self.spite * (self.unaided - betrayed) - self.trick)
        fights = self.teams + (1 - self.teams) * self._fights_alone(self.jeer)
        gain = 0.0
        match trick.effect:
            case "boost":
                taken = self._wins(self.jeer) - self._wins(self.jeer, power)
                gain = self.spite * taken * (hero.prize + hero.loss)
            case "rob":
                gain = fights * min(power, hero.worth.player.coins) * self.worth.coin * (1 + self.spite)
            case "filch":
                gain = fights * TRICK * (1 + self.spite)
            case "ride":
                gain = self._wins(self.jeer) * min(power, view.content.goal - 1 - self.worth.player.level)
            case "curse":
                gain = self.spite * (CURSE * self._wins(self.jeer) if hero.worth.player.curse else CURSE)
        return gain + self._harm(self.jeer) - self.trick

    def _harm(self, force: float) -> float:
        """Value adding this much to the monster, in the hero's sight."""
        helped = (self._chance(self.helped) - self._chance(self.helped, -force)) * (self.hero.prize + self.hero.loss)
        return self.spite * (self.teams * helped + (1 - self.teams) * (self.unaided - self._unaided(force)))

    def _wins(self, seen: float, hidden: float = 0) -> float:
        """Return the chance that the hero fights and wins, against force added in the open and in secret."""
        alone = self._fights_alone(seen) * self._chance(self.alone, -seen - hidden)
        return self.teams * self._chance(self.helped, -seen - hidden) + (1 - self.teams) * alone

    def _fights_alone(self, force: float) -> float:
        if not fight.may_flee(self.view):
            return 1
        return _prefers(self._fighting(force + BOOST_PER_JEER), self.hero.flight)

    def _unaided(self, force: float) -> float:
        """Return what the hero can expect without help, when the monster has this much more force."""
        fighting = self._fighting(force)
        return max(fighting, self.hero.flight) if fight.may_flee(self.view) else fighting

    def _fighting(self, force: float) -> float:
        return self.hero.expected(self._chance(self.alone, -force), self.hero.lone_prize)

    def _chance(self, odds: fight.Odds, shift: float = 0) -> float:
        return chance(odds, shift - self.ganging)


def _prefers(one: float, other: float) -> float:
    """Return the chance that the hero takes the first of two choices that the bot values so."""
    return min(max(0.5 + (one - other) / (4 * DOUBT), 0), 1)
