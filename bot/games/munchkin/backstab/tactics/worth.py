"""What things are worth to a player in a game with loot, counted in levels."""

from functools import cached_property

from msgspec.structs import replace

from bot.games.munchkin.backstab.fight import Share
from bot.games.munchkin.backstab.gear import added_force, force_gain, replaces, spare_price
from bot.games.munchkin.backstab.loot import BadStuff
from bot.games.munchkin.backstab.state import View

TRICK, CURSE, HP, FALL, BOSS, POTION = 0.3, 0.75, 0.012, 2.5, 6.0, 0.9
# Force and coins pay off in the fights still to come, so each falls from its first figure to its last.
FIRST_FORCE, LAST_FORCE = 3.0, 1.2
FIRST_COIN, LAST_COIN = 0.1, 0.035
# A rival's gain counts against a player at SPITE over the number of rivals, and ENVY more for each level of lead.
SPITE, ENVY = 1.2, 0.2
ENOUGH_COINS = 25
"""The purse above which each coin is worth less, since the Merchant sells one thing a visit. From version 3."""
LUCK_AS_FORCE = 1.0
POTION_AT = 0.6
"""The share of full HP above which a potion is not worth buying."""


class Worth:
    """One seat's values, as anyone at the table can work them out."""

    def __init__(self, view: View, seat: int) -> None:
        self.view, self.seat, self.content = view, seat, view.content
        self.player, self.calling = view.table.players[seat], view.classes[seat]
        top = max(player.level for player in view.table.players)
        self.force = FIRST_FORCE + (LAST_FORCE - FIRST_FORCE) * self._progress(self.player.level)
        self.coin = FIRST_COIN + (LAST_COIN - FIRST_COIN) * self._progress(top)
        if view.content.doors and self.player.coins > ENOUGH_COINS:
            self.coin *= ENOUGH_COINS / self.player.coins

    def win(self, share: Share) -> float:
        """Value a share of a win, which also lifts any curse."""
        if self.player.level + share.levels >= self.content.goal:
            return BOSS
        gear = self.gear if share.gear else 0
        return share.levels + share.coins * self.coin + gear + CURSE * bool(self.player.curse)

    @cached_property
    def gear(self) -> float:
        """Value being given the piece on show."""
        return self.piece(self.view.table.gear)

    def piece(self, name: str) -> float:
        """Value being given a piece, with the sale of the spare."""
        content = self.content
        piece = content.gear[name]
        gain, spare = force_gain(content, self.calling, self.player, name), self.player.piece(piece.slot)
        if not replaces(content, name, spare, gain):
            return spare_price(content, name) * self.coin
        force = gain + piece.effects.luck * LUCK_AS_FORCE
        return force * self.force + (spare_price(content, spare) * self.coin if spare else 0)

    def hurt(self, damage: int) -> float:
        if damage < self.player.hp:
            return damage * HP
        return POTION if self.player.potion else FALL

    def bad_stuff(self, bad: BadStuff) -> float:
        player, cost = self.player, self.curse() if bad.curse else 0
        match bad.lose:
            case "level":
                return cost + (player.level > 1)
            case "coins":
                return cost + player.coins * self.coin
            case "tricks":
                return cost + TRICK * self.content.first_tricks
            case str(slot):
                had = added_force(self.content, self.calling, player)
                left = added_force(self.content, self.calling, replace(player, **{slot: ""}))
                return cost + (had - left) * self.force
        return cost

    def curse(self) -> float:
        """Return the cost of catching a curse, which is nothing to a player who bears one."""
        return 0 if self.player.curse else CURSE

    def spite(self, rival: int) -> float:
        """Return how much of a rival's gain this player counts as a loss."""
        players = self.view.table.players
        lead = max(players[rival].level - self.player.level, 0)
        return SPITE / (len(players) - 1) * (1 + ENVY * lead)

    def purchase(self, move: str) -> float:
        """Value a move at the Merchant, net of its price. Only this seat's own view can, since it counts the hand."""
        content, wares = self.content, self.content.wares
        if move == "buy-force":
            return wares.force.gain * self.view.callings[self.seat].force * self.force - wares.force.price * self.coin
        if move == "buy-gear" and content.loot:
            return self.gear - content.loot.gear_price * self.coin
        if move == "buy-potion":
            return POTION * (self.player.hp <= content.hp * POTION_AT) - wares.potion.price * self.coin
        if move == "buy-trick":
            return TRICK * (len(self.view.hand) < content.most_tricks) - wares.trick.price * self.coin
        return 0

    def _progress(self, level: int) -> float:
        """Return how far a level is on the way to the boss, from 0 to 1."""
        return (level - 1) / max(self.content.goal - 2, 1)
