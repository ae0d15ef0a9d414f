"""The Classic duel: abilities, then blows, until one side falls."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from bot.games.duel.champions import Content, Damage, DuelSeating, Effect, Heal, Multiply, Options, Pick, Shield, Stun
from bot.games.duel.events import EVENTS, Attempt, Began, Blow, Decided, TurnPlayed, Unit
from bot.games.game import BEAT, Game, Outcome, Prompt, Types

SEATS = (0, 1)


class State(Struct, array_like=True):
    """The field after `turns` turns, all of it public."""

    units: list[Unit]
    turns: int = 0
    winner: int | None = None


class Classic(Game[Content, Options, Pick, State, State]):
    """The Classic rules."""

    game = "duel"
    types = Types(Content, Options, Pick, State, EVENTS)
    seating = DuelSeating

    def begin(self) -> State:
        self.champions = [self.content.champions[pick.champion] for pick in self.picks]
        units = [Unit(one.hp, one.shield, (1,) * len(one.abilities)) for one in self.champions]
        self.events.append(Began(tuple(units)))
        return State(units)

    def prompt(self) -> Prompt | None:
        return BEAT if self.state.winner is None else None

    def view(self, seat: int | None) -> State:
        return self.state

    def advance(self) -> None:
        state = self.state
        state.turns += 1
        state.units = [Unit(unit.hp, unit.shield, unit.due) for unit in state.units]
        rolled = [attempt for seat in SEATS for attempt in self._roll(seat)]
        # Stuns land before all else, so that the second seat's stops as much as the first seat's does.
        for attempt in rolled:
            if attempt.worked and Stun() in self.content.abilities[attempt.ability].effects:
                state.units[1 - attempt.seat] = replace(state.units[1 - attempt.seat], stunned=True)
        attempts = tuple(self._resolve(attempt) for attempt in rolled if self._both_stand())
        blows = tuple(self._strike(seat) for seat in SEATS if self._both_stand())
        self.events.append(TurnPlayed(state.turns, attempts, blows, tuple(state.units)))
        if not self._both_stand() or state.turns == self.content.turns:
            # Damage empties a shield before it kills, so the fallen always have fewer points.
            state.winner = max(SEATS, key=lambda seat: state.units[seat].hp + state.units[seat].shield)
            self.events.append(Decided(state.winner, state.turns, tuple(state.units)))

    def outcome(self) -> Outcome:
        winner = self.state.winner
        assert winner is not None
        return Outcome(
            [1 + (seat != winner) for seat in SEATS], [winner], self.picks[winner].champion, self.state.turns
        )

    def result(self, names: Sequence[str]) -> dict[str, object]:
        return {"winner": self.state.winner, "turns": self.state.turns}

    def _both_stand(self) -> bool:
        return all(unit.hp for unit in self.state.units)

    def _roll(self, seat: int) -> list[Attempt]:
        unit, attempts = self.state.units[seat], []
        due = list(unit.due)
        for nth, name in enumerate(self.champions[seat].abilities):
            if due[nth] == self.state.turns:
                ability = self.content.abilities[name]
                due[nth] += ability.cooldown
                attempts.append(Attempt(seat, name, self.dice.chance(ability.chance)))
        self.state.units[seat] = replace(unit, due=tuple(due))
        return attempts

    def _resolve(self, attempt: Attempt) -> Attempt:
        effects = self.content.abilities[attempt.ability].effects if attempt.worked else ()
        return replace(attempt, amounts=tuple(self._take_effect(attempt.seat, effect) for effect in effects))

    def _take_effect(self, seat: int, effect: Effect) -> int:
        """Apply an effect, and give the amount that it came to."""
        units, unit = self.state.units, self.state.units[seat]
        match effect:
            case Multiply(amount):
                units[seat] = replace(unit, multiplier=unit.multiplier * amount)
            case Heal(amount):
                amount = min(amount, self.champions[seat].hp - unit.hp)
                units[seat] = replace(unit, hp=unit.hp + amount)
            case Shield(amount):
                units[seat] = replace(unit, shield=unit.shield + amount)
            case Damage(amount):
                amount = self._deal(seat, amount)
            case Stun():
                amount = 0
            case _:
                assert_never(effect)
        return amount

    def _strike(self, seat: int) -> Blow:
        return Blow(seat, self._deal(seat, self.champions[seat].damage * self.state.units[seat].multiplier))

    def _deal(self, seat: int, damage: int) -> int:
        if self.state.units[seat].stunned:
            return 0
        foe = self.state.units[1 - seat]
        blocked = min(damage, foe.shield)
        self.state.units[1 - seat] = replace(foe, hp=max(foe.hp - damage + blocked, 0), shield=foe.shield - blocked)
        return damage
