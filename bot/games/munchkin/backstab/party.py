"""The players' figures and hands while one card changes them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.games.dice import Dice
from bot.games.munchkin.backstab.cards import Calling, Content
from bot.games.munchkin.backstab.events import Change, Fate
from bot.games.munchkin.backstab.state import Player, State


class Party:
    """Changes a state within the rules' bounds, and keeps count for the event that will tell of it."""

    def __init__(self, seed: str, content: Content, callings: Sequence[Calling], state: State) -> None:
        self.seed, self.content, self.callings, self.state = seed, content, callings, state
        self.players = state.table.players
        self._before, self._tricks = list(self.players), [0] * len(self.players)

    def change(
        self, seat: int, *, level: int = 0, force: int = 0, hp: int = 0, coins: int = 0, potion: bool | None = None
    ) -> None:
        was = self.players[seat]
        self.players[seat] = Player(
            min(max(was.level + level, 1), self.content.goal),
            was.force + force,
            min(max(was.hp + hp, 0), self.content.hp),
            was.coins + coins,
            was.potion if potion is None else potion,
        )

    def sneak_up(self, seat: int, levels: int) -> int:
        """Give a trick's levels, which stop short of the goal, and say how many that was."""
        levels = min(levels, self.content.goal - 1 - self.players[seat].level)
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
        changes = [
            Change(seat, was, now, tricks)
            for seat, (was, now, tricks) in enumerate(zip(self._before, self.players, self._tricks, strict=True))
            if was != now or tricks
        ]
        self._before, self._tricks = list(self.players), [0] * len(self.players)
        return changes

    def falls(self, changes: Sequence[Change]) -> Iterator[Fate]:
        """Settle the fate of everyone whom these changes took to 0 HP."""
        for seat in (one.seat for one in changes if one.before.hp and not one.after.hp):
            was = self.players[seat]
            if was.potion:
                self.change(seat, hp=self.content.wares.potion.gain * self.callings[seat].healing, potion=False)
            else:
                self.change(seat, level=-self.content.fall)
                self.deal(seat)
            change = next(iter(self.changes()), Change(seat, was, was, 0))
            yield Fate("caught" if was.potion else "fell", change)

    def _secret_pick(self, tricks: Sequence[str]) -> str:
        self.state.dealt += 1
        return Dice(self.seed, f"trick {self.state.dealt}").pick(tricks)

    def _hand(self, seat: int, trick: str) -> None:
        # A full hand drops its oldest, since refusing the new one would tell the table how many are held.
        self.state.hands[seat] = [*self.state.hands[seat], trick][-self.content.most_tricks :]
        self._tricks[seat] += 1
