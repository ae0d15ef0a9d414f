"""How a bot chooses between the two doors."""

from statistics import fmean

from bot.games.munchkin.backstab import doors, fight
from bot.games.munchkin.backstab.cards import Find, Monster
from bot.games.munchkin.backstab.state import View
from bot.games.munchkin.backstab.tactics.hero import BOOST_PER_JEER, TRUST, chance
from bot.games.munchkin.backstab.tactics.worth import TRICK, Worth

HELP, HELP_WHEN_CROWNED, HELP_AT_TWO = 0.7, 0.35, 0.2
"""The chance that somebody offers help."""


class Doors:
    """What each door is worth to the hero."""

    def __init__(self, view: View) -> None:
        self.view, self.content, self.seat = view, view.content, view.table.hero
        self.worth = Worth(view, self.seat)
        self.calling = view.callings[self.seat]
        self.rivals = len(view.table.players) - 1
        self.crowned = fight.crown(self.content, view.table.players) == self.seat
        self.offered = HELP_AT_TWO if self.rivals == 1 else HELP_WHEN_CROWNED if self.crowned else HELP

    def value(self, move: str) -> float:
        return self._open() if move == doors.OPEN else self._hidden()

    def _open(self) -> float:
        shown = doors.open_door(self.view)
        gear = self.worth.piece(shown.table.gear) if shown.table.gear else 0
        return self._meeting(fight.monster_of(shown), fight.odds(shown), fight.aid(shown), gear)

    def _hidden(self) -> float:
        """Take the mean of the finds and of the floor's monsters and gear. Quirks are left out, for speed."""
        content, floor = self.content, self.view.table.floor
        gear = fmean([self.worth.piece(name) for name, piece in content.gear.items() if piece.floor == floor])
        attack = self.worth.player.force + fight.underdog_force(self.view)
        meetings = [
            self._meeting(monster, fight.Odds(attack, monster.force, 0), content.help, gear)
            for monster in content.monsters.values()
            if monster.floor == floor
        ]
        finds = [self._find(name, find) for name, find in content.finds.items()]
        copies = [find.copies for find in content.finds.values()]
        return fmean([fmean(meetings), *finds], [content.loot.monster_doors if content.loot else 0, *copies])

    def _find(self, name: str, find: Find) -> float:
        if name in self.calling.ignores:
            return 0
        worth = self.worth
        tricks = find.tricks * (find.favours in (None, worth.calling))
        gain = find.coins * self.calling.coins * worth.coin + TRICK * tricks
        return gain - worth.hurt(find.damage) - worth.bad_stuff(find.bad)

    def _meeting(self, monster: Monster, odds: fight.Odds, aid: int, gear: float) -> float:
        """Value a monster at the best of fighting alone, fleeing, and help for a level. `gear` is its piece's value."""
        content, worth = self.content, self.worth
        levels = min(monster.levels, content.goal - (not monster.boss) - worth.player.level)
        prize = worth.win(fight.Share(levels, monster.loot * self.calling.coins, "")) + gear
        ganged = content.loot if monster.boss or self.crowned else None
        if not ganged and odds.least_roll == 1:
            return prize
        jeers = min(self.rivals * ganged.jeer_force, ganged.most_jeer_force) if ganged else 0
        shift = -jeers - BOOST_PER_JEER * max(jeers, 1)
        loss = worth.hurt(monster.damage) + worth.bad_stuff(monster.bad)
        flight = -worth.hurt(monster.damage // 2) * (content.flee - 1) / 6
        unaided = max(chance(odds, shift) * (prize + loss) - loss, flight)
        if monster.boss:
            return unaided
        kept = prize + TRICK - (levels == monster.levels)
        helped = TRUST * chance(odds, shift + aid) * (kept + loss) - loss
        return unaided + self.offered * max(helped - unaided, 0)
