"""The face-down cards, each pile reshuffled when it is empty."""

from bot.games.dice import Dice
from bot.games.munchkin.backstab.cards import MONSTER_DOOR, Content
from bot.games.munchkin.backstab.state import State


class Piles:
    """Draws from a state's piles. Names are sorted first, so that the order of a record's keys cannot change a deal."""

    def __init__(self, seed: str, content: Content, state: State) -> None:
        self.seed, self.content, self.state = seed, content, state

    def hidden(self) -> tuple[str, str]:
        """Draw the card behind the hidden door, and the gear that it shows, if any."""
        state = self.state
        if not state.deck:
            state.shuffles += 1
            state.deck = Dice(self.seed, f"deck {state.shuffles}").shuffled(self.content.deck())
        card = state.deck.pop()
        return self.monster_with_gear() if self.content.loot and card == MONSTER_DOOR else (card, "")

    def boss(self) -> str:
        return Dice(self.seed, "boss").pick(sorted(name for name, one in self.content.monsters.items() if one.boss))

    def monster_with_gear(self) -> tuple[str, str]:
        """Draw one of the party's floor, of which a game always uses the same few."""
        floor = self.state.table.floor
        in_play = self.content.loot.monsters_a_floor if self.content.loot else 0
        names = sorted(name for name, one in self.content.monsters.items() if one.floor == floor)
        return self._draw(f"monsters {floor}", Dice(self.seed, f"floor {floor}").shuffled(names)[:in_play]), self.gear()

    def gear(self) -> str:
        floor = self.state.table.floor
        return self._draw(
            f"gear {floor}", sorted(name for name, one in self.content.gear.items() if one.floor == floor)
        )

    def _draw(self, pile: str, cards: list[str]) -> str:
        state = self.state
        if not state.piles.get(pile):
            state.pile_shuffles += 1
            state.piles[pile] = Dice(self.seed, f"pile {state.pile_shuffles}").shuffled(cards)
        return state.piles[pile].pop()
