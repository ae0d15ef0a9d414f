"""The players' figures and hands while one card changes them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.games.dice import Dice
from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Change, Fate
from bot.games.munchkin.backstab.gear import added_force, spare_price, wearing, would_wear
from bot.games.munchkin.backstab.loot import BadStuff
from bot.games.munchkin.backstab.state import Player, State


class Party:
    """Changes a state within the rules' bounds, and keeps count for the event that will tell of it."""

    def __init__(self, seed: str, content: Content, classes: Sequence[str], state: State) -> None:
        self.seed, self.content, self.classes, self.state = seed, content, classes, state
        self.callings = [content.classes[name] for name in classes]
        self.players = state.table.players
        self._tally = [Change(seat, player, player, 0) for seat, player in enumerate(self.players)]

    def change(
        self, seat: int, *, level: int = 0, force: int = 0, hp: int = 0, coins: int = 0, potion: bool | None = None
    ) -> None:
        was = self.players[seat]
        now = replace(
            was,
            level=min(max(was.level + level, 1), self.content.goal),
            force=was.force + force,
            hp=min(max(was.hp + hp, 0), self.content.hp),
            coins=was.coins + coins,
            potion=was.potion if potion is None else potion,
        )
        if level:
            self._become(seat, now)
        else:
            self.players[seat] = now

    def give(self, seat: int, piece: str) -> None:
        """Give a piece of gear, which is worn if it is the better one, and sell the spare."""
        player, spare = self.players[seat], piece
        if would_wear(self.content, self.classes[seat], player, piece):
            spare = player.piece(self.content.gear[piece].slot)
            self._become(seat, wearing(self.content, player, piece))
        if spare:
            self.change(seat, coins=spare_price(self.content, spare))
        self._tally[seat] = replace(self._tally[seat], gear=piece, sold=spare)

    def set_curse(self, seat: int, curse: str) -> None:
        """Put this curse in the place of any other, or with an empty name lift it."""
        if curse != self.players[seat].curse:
            self._become(seat, replace(self.players[seat], curse=curse))

    def wound_boss(self, seat: int, force: int) -> None:
        self.players[seat] = replace(self.players[seat], boss_wounds=self.players[seat].boss_wounds + force)

    def suffer(self, seat: int, bad: BadStuff) -> None:
        match bad.lose:
            case "level":
                self.change(seat, level=-1)
            case "coins":
                self.change(seat, coins=-self.players[seat].coins)
            case "tricks":
                self.state.hands[seat] = []
                self._tally[seat] = replace(self._tally[seat], lost_tricks=True)
            case str(slot):
                self._become(seat, replace(self.players[seat], **{slot: ""}))
        if bad.curse:
            self.set_curse(seat, bad.curse)

    def sneak_up(self, seat: int, levels: int) -> int:
        """Give a trick's levels, which stop short of the goal, and say how many that was."""
        levels = self.content.trick_levels(levels, self.players[seat].level)
        self.change(seat, level=levels)
        return levels

    def pay(self, payer: int, payee: int, coins: int) -> int:
        """Move as many of the coins as the payer has, and say how many that was."""
        coins = min(coins, self.players[payer].coins)
        self.change(payer, coins=-coins)
        self.change(payee, coins=coins)
        return coins

    def deal(self, seat: int, count: int = 1) -> None:
        """Deal from the tricks that nobody holds."""
        for _ in range(min(count, self.content.most_tricks)):
            held = Counter(trick for hand in self.state.hands for trick in hand)
            if pile := list((Counter(self.content.trick_pile()) - held).elements()):
                self._hand(seat, self._secret_pick(pile))

    def filch(self, thief: int, victim: int) -> int:
        """Move a random trick between hands, and say how many there were to move."""
        if not (hand := self.state.hands[victim]):
            return 0
        hand.remove(trick := self._secret_pick(hand))
        self._hand(thief, trick)
        return 1

    def changes(self) -> list[Change]:
        """Hand over what has changed since the last call."""
        changes = [replace(one, after=now) for one, now in zip(self._tally, self.players, strict=True)]
        self._tally = [Change(seat, player, player, 0) for seat, player in enumerate(self.players)]
        return [one for one in changes if one != self._tally[one.seat]]

    def falls(self, changes: Sequence[Change]) -> Iterator[Fate]:
        """Settle the fate of everyone whom these changes took to 0 HP."""
        for seat in (one.seat for one in changes if one.before.hp and not one.after.hp):
            was = self.players[seat]
            if was.potion:
                self.change(seat, hp=self.content.revival(self.callings[seat]), potion=False)
            else:
                self.change(seat, level=-self.content.fall)
                self.deal(seat)
            change = next(iter(self.changes()), Change(seat, was, was, 0))
            yield Fate("caught" if was.potion else "fell", change)

    def _become(self, seat: int, now: Player) -> None:
        """Put a changed player in their seat, with their force brought in line with their gear, curse and level."""
        content, calling = self.content, self.classes[seat]
        gained = added_force(content, calling, now) - added_force(content, calling, self.players[seat])
        self.players[seat] = replace(now, force=now.force + gained)

    def _secret_pick(self, tricks: Sequence[str]) -> str:
        self.state.dealt += 1
        return Dice(self.seed, f"trick {self.state.dealt}").pick(tricks)

    def _hand(self, seat: int, trick: str) -> None:
        # A full hand drops its oldest, since refusing the new one would tell the table how many are held.
        self.state.hands[seat] = [*self.state.hands[seat], trick][-self.content.most_tricks :]
        self._tally[seat] = replace(self._tally[seat], tricks=self._tally[seat].tricks + 1)
