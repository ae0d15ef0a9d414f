"""One fight: the turn queue, the five phases, blows and spells."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from bot.games.battle.events import Ended, EnemyTurn, Entered, Equipped, Healed, Onslaught, Phase, Struck, Winner
from bot.games.battle.roster import Effect, Laws, Roster, Spell, Weapon
from bot.games.battle.terms import term
from bot.games.dice import Dice
from bot.games.game import Event
from bot.language import tr


class HeroState(Struct, array_like=True):
    """A hero in a fight; with no weapon, they hold the toy."""

    hp: int
    mana: int
    weapon: int | None = None


class EnemyState(Struct, array_like=True):
    """An enemy in a fight, with the HP that each effect on it costs a turn. `aim` is a target that it has shown."""

    hp: int
    effects: dict[Effect, int] = {}
    aim: int | None = None


class Turn(Struct, frozen=True, array_like=True, order=True):
    """A place in the queue. Ties in `due` go to whoever was queued first."""

    due: int
    queued: int
    is_hero: bool
    who: int


class Fight(Struct, array_like=True):
    """The state of a fight, all of it public. The first in `queue` has the turn."""

    heroes: list[HeroState]
    enemies: list[EnemyState]
    queue: list[Turn] = []
    queued: int = 0
    phase: Phase = "Waiting"
    turns: int = 0
    quiet: int = 0
    winner: Winner = None

    def enemies_fallen(self) -> int:
        return sum(not enemy.hp for enemy in self.enemies)


class Field(Struct, frozen=True):
    """A fight with its numbers: the view of a battle, and the questions that anyone may ask of it."""

    laws: Laws
    roster: Roster
    fight: Fight

    def held(self, hero: int) -> Weapon | None:
        weapon = self.fight.heroes[hero].weapon
        return None if weapon is None else self.roster.weapons[weapon]

    def weight(self, is_hero: bool, who: int) -> int:
        if not is_hero:
            return self.roster.enemies[who].weight
        return held.weight if (held := self.held(who)) else self.laws.toy_weight

    def living_heroes(self) -> list[int]:
        return [nth for nth, hero in enumerate(self.fight.heroes) if hero.hp]

    def living_enemies(self) -> list[int]:
        return [nth for nth, enemy in enumerate(self.fight.enemies) if enemy.hp]

    def most_hurt(self) -> int:
        """Return the standing hero with the smallest share of their HP."""
        return min(self.living_heroes(), key=lambda nth: self.fight.heroes[nth].hp / self.roster.party[nth].hp)

    def harm(self, power: int, enemy: int) -> int:
        """Return the damage that a weapon or a spell of this power does to an enemy."""
        return max(power - self.roster.enemies[enemy].defense, 0)

    def blow(self, enemy: int, hero: int) -> int:
        """Return the damage that an enemy's attack does to a hero."""
        return max(self.roster.enemies[enemy].damage - self.roster.party[hero].defense, 0)

    def healing(self, spell: Spell, hero: int) -> int:
        most = self.roster.party[hero].hp
        return min(most * spell.heals // 100, most - self.fight.heroes[hero].hp)

    def lingering_harm(self, effect: Effect, magic: int) -> int:
        """Return the HP that an effect cast with this magic costs an enemy each turn."""
        divisor = {"burning": self.laws.burn_divisor, "poisoned": self.laws.poison_divisor}.get(effect)
        return magic // divisor if divisor else 0

    def will_strike(self, enemy: int) -> bool:
        """Return whether an enemy, if left alone, attacks on its next turn: it is not paralysed, and survives to."""
        state = self.fight.enemies[enemy]
        return "paralysed" not in state.effects and state.hp > sum(state.effects.values())

    def usable(self, hero: int) -> list[int]:
        kinds = self.laws.classes[self.roster.party[hero].calling].weapons
        return [nth for nth, weapon in enumerate(self.roster.weapons) if weapon.kind in kinds]

    def castable(self, hero: int, weapon: Weapon | None) -> list[str]:
        known = self.laws.classes[self.roster.party[hero].calling].spells if weapon and weapon.kind == "Staff" else ()
        return [name for name in known if self.laws.spells[name].mana <= self.fight.heroes[hero].mana]

    def moves(self, hero: int) -> list[str]:
        foes = self.living_enemies()
        moves = [f"equip:{nth}" for nth in self.usable(hero)] + [f"attack:{nth}" for nth in foes]
        for name in self.castable(hero, self.held(hero)):
            moves += [f"{name}:{nth}" for nth in (self.living_heroes() if self.laws.spells[name].heals else foes)]
        return moves

    def objection(self, hero: int, move: str) -> str | None:
        """Say why a hero cannot cast a spell. A board drawn before a change of weapon may still offer one."""
        name = move.partition(":")[0]
        if name not in self.laws.classes[self.roster.party[hero].calling].spells:
            return None
        cost, mana = self.laws.spells[name].mana, self.fight.heroes[hero].mana
        if cost > mana:
            return tr("{spell} costs {cost} mana, and this hero has {mana}.", spell=term(name), cost=cost, mana=mana)
        return None if self.castable(hero, self.held(hero)) else tr("A spell needs a staff in hand. Equip one first.")

    def coming(self) -> Iterator[Turn]:
        """Foresee the turns from this one on, if nobody falls or changes weapon."""
        queue, queued = list(self.fight.queue), self.fight.queued
        while queue:
            yield (turn := queue.pop(0))
            queued += 1
            queue = sorted(
                [*queue, Turn(turn.due + self.weight(turn.is_hero, turn.who), queued, turn.is_hero, turn.who)]
            )


class Combat:
    """Changes a field."""

    def __init__(self, field: Field, dice: Dice, emit: Callable[[Event], None]) -> None:
        self.field, self.laws, self.roster, self.fight = field, field.laws, field.roster, field.fight
        self.dice, self.emit = dice, emit

    def open(self) -> None:
        for hero in self.field.living_heroes():
            self._enqueue(0, True, hero)
        for enemy in self.field.living_enemies():
            self._enqueue(0, False, enemy)
        self._next_turn()

    def act(self, hero: int, move: str) -> bool:
        """Make a hero's move, and say whether it ended their turn."""
        verb, _, number = move.partition(":")
        target = int(number)
        if verb == "equip":
            self.fight.heroes[hero].weapon = target
            self.emit(Equipped(hero, target))
            return False
        self.fight.turns += 1
        self.fight.quiet += 1
        self._deed(hero, verb, target)
        self._end_turn()
        self._next_turn()
        return True

    def _deed(self, hero: int, verb: str, target: int) -> None:
        state, held = self.fight.heroes[hero], self.field.held(hero)
        if verb == "attack":
            damage = self._hit(target, held.damage if held else 0)
            self.emit(Struck(hero, target, state.weapon, None, damage, self.fight.enemies[target].hp))
        else:
            self._cast(hero, verb, target, held.magic if held else 0)

    def enemies_act(self) -> None:
        """Play every enemy turn up to a hero's, or to the end."""
        turns: list[EnemyTurn] = []
        while not turns or not (self._decided() or self.fight.queue[0].is_hero):
            turns.append(self._enemy_turn(self.fight.queue[0].who))
            self._end_turn()
        self.emit(Onslaught(turns))
        self._next_turn()

    def _enqueue(self, now: int, is_hero: bool, who: int) -> None:
        self.fight.queued += 1
        self.fight.queue.append(Turn(now + self.field.weight(is_hero, who), self.fight.queued, is_hero, who))
        self.fight.queue.sort()

    def _end_turn(self) -> None:
        turn = self.fight.queue.pop(0)
        self._enqueue(turn.due, turn.is_hero, turn.who)
        self._dismiss_the_fallen()

    def _dismiss_the_fallen(self) -> None:
        fight = self.fight
        fight.queue = [one for one in fight.queue if (fight.heroes if one.is_hero else fight.enemies)[one.who].hp]

    def _decided(self) -> bool:
        return not self.field.living_heroes() or not self.field.living_enemies()

    def _enter(self, phase: Phase, who: int | None = None) -> None:
        self.fight.phase = phase
        self.emit(Entered(phase, who))

    def _next_turn(self) -> None:
        fight = self.fight
        if self._decided():
            fight.winner = "party" if self.field.living_heroes() else "enemies"
        elif fight.quiet < self.laws.quiet_turns and fight.turns < self.laws.most_turns:
            self._enter("Waiting")
            self._enter("Decision")
            self._enter("Player" if fight.queue[0].is_hero else "Enemy", fight.queue[0].who)
            return
        self._enter("End")
        self.emit(Ended(fight.winner, fight.turns))

    def _wound(self, state: HeroState | EnemyState, damage: int) -> int:
        if damage and state.hp:
            state.hp, self.fight.quiet = max(state.hp - damage, 0), 0
        return damage

    def _hit(self, enemy: int, power: int) -> int:
        return self._wound(self.fight.enemies[enemy], self.field.harm(power, enemy))

    def _cast(self, hero: int, name: str, target: int, magic: int) -> None:
        spell, caster = self.laws.spells[name], self.fight.heroes[hero]
        caster.mana -= spell.mana
        if spell.heals:
            ally = self.fight.heroes[target]
            gain = self.field.healing(spell, target)
            ally.hp += gain
            self.emit(Healed(hero, target, name, gain, ally.hp))
            return
        enemy, effect = self.fight.enemies[target], None
        damage = self._hit(target, magic) if spell.hits else 0
        if spell.effect and enemy.hp and (spell.chance == 100 or self.dice.chance(spell.chance)):
            effect = spell.effect
            enemy.effects[effect] = self.field.lingering_harm(effect, magic)
        self.emit(Struck(hero, target, caster.weapon, name, damage, enemy.hp, effect))

    def _enemy_turn(self, who: int) -> EnemyTurn:
        enemy = self.fight.enemies[who]
        burn, poison = enemy.effects.get("burning", 0), enemy.effects.get("poisoned", 0)
        self._wound(enemy, burn + poison)
        if not enemy.hp or enemy.effects.pop("paralysed", None) is not None:
            return EnemyTurn(who, burn, poison, enemy.hp)
        target = self.dice.pick(self.field.living_heroes()) if enemy.aim is None else enemy.aim
        enemy.aim = None
        hero = self.fight.heroes[target]
        damage = self._wound(hero, self.field.blow(who, target))
        return EnemyTurn(who, burn, poison, enemy.hp, target, damage, hero.hp)
