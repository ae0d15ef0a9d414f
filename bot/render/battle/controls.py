"""A hero's menus and buttons, each of which says what it would do."""

from collections.abc import Sequence

from bot.games.battle.combat import Field
from bot.games.battle.roster import Weapon
from bot.games.battle.tactics import best_weapon
from bot.games.battle.terms import term
from bot.language import tr
from bot.render.battle.figures import enemy_face, enemy_figures, icon, weapon_figures
from bot.render.battle.names import shown
from bot.render.cards import BLUE, GREEN, Button, Choice, Row, Select

SPELLS_OFFERED = 3
BUTTONS_IN_A_ROW = 5


def _best_staff(field: Field, hero: int) -> int | None:
    staffs = [nth for nth in field.usable(hero) if field.roster.weapons[nth].kind == "Staff"]
    return max(staffs, key=lambda nth: field.roster.weapons[nth].magic, default=None)


def _weapon_menu(field: Field, hero: int, target: int) -> list[Row]:
    usable, in_hand = field.usable(hero), field.fight.heroes[hero].weapon
    if usable in ([], [in_hand]):
        return []
    choices = []
    for nth in usable:
        one = field.roster.weapons[nth]
        outcome = tr(
            "Hits for {harm} · {weapon_figures}",
            harm=field.harm(one.damage, target),
            weapon_figures=weapon_figures(one),
        )
        choices.append(Choice(f"equip:{nth}", shown(one.name), outcome, icon(one.kind), nth == in_hand))
    return [Select("move", tr("Equip a weapon (a free move)"), choices)]


def _target_menu(field: Field, target: int) -> list[Row]:
    choices = [
        Choice(
            str(nth),
            shown(one.name),
            tr("{hp} HP · {enemy_figures}", hp=now.hp, enemy_figures=enemy_figures(one)),
            sign,
            nth == target,
        )
        for nth, (one, now) in enumerate(zip(field.roster.enemies, field.fight.enemies, strict=True))
        if now.hp
        for sign in ["🎯" if nth == target else enemy_face(one)]
    ]
    return [Select("mark:target", tr("Choose a target"), choices)] if len(choices) > 1 else []


def _ally_menu(field: Field, hero: int, ally: int) -> list[Row]:
    """Offer a healer the wounded, if there is a choice among them."""
    staff = _best_staff(field, hero)
    spells = field.castable(hero, None if staff is None else field.roster.weapons[staff])
    choices = [
        Choice(str(nth), shown(one.name), tr("{hp}/{hp2} HP", hp=now.hp, hp2=one.hp), "💚", nth == ally)
        for nth, (one, now) in enumerate(zip(field.roster.party, field.fight.heroes, strict=True))
        if 0 < now.hp < one.hp
    ]
    heals = any(field.laws.spells[one].heals for one in spells)
    return [Select("mark:ally", tr("Choose whom to heal"), choices)] if heals and len(choices) > 1 else []


def _attack(field: Field, hero: int, target: int) -> Button:
    """Attack with the weapon in hand, or else take up the best one first."""
    weapon, moves = field.held(hero), f"attack:{target}"
    if weapon is None and (best := best_weapon(field, hero, target)) is not None:
        weapon, moves = field.roster.weapons[best], f"equip:{best}+{moves}"
    damage = field.harm(weapon.damage if weapon else 0, target)
    sign = "💀" if damage >= field.fight.enemies[target].hp else icon(weapon.kind) if weapon else "🧸"
    return Button(f"move:{moves}", tr("Attack {damage}", damage=damage), BLUE, sign)


def _spell(field: Field, name: str, move: str, staff: Weapon | None, target: int, ally: int) -> Button:
    spell, magic, outcome, sign = field.laws.spells[name], staff.magic if staff else 0, "", None
    possible = name in field.castable(field.fight.queue[0].who, staff)
    if spell.heals:
        gain = field.healing(spell, ally)
        outcome, possible = f" +{gain}" if gain else "", possible and gain > 0
    elif spell.hits:
        damage = field.harm(magic, target)
        outcome, sign = f" {damage}", "💀" if damage >= field.fight.enemies[target].hp else None
    elif spell.effect in ("burning", "poisoned"):
        outcome = " " + tr("{damage}/turn", damage=field.lingering_harm(spell.effect, magic))
    return Button(f"move:{move}", f"{term(name)}{outcome} 💧{spell.mana}", GREEN, sign, not possible)


def toy_button(field: Field, target: int) -> list[Button]:
    """Offer an unarmed hero the attack that takes up no weapon first."""
    hero = field.fight.queue[0].who
    return [Button(f"move:attack:{target}", tr("Use toy"))] if field.held(hero) is None and field.usable(hero) else []


def controls(field: Field, legal: Sequence[str], target: int, ally: int, extras: Sequence[Button]) -> list[Row]:
    """Return the rows of the hero who is due. One who holds no staff casts with the best, and so takes it up."""
    hero = field.fight.queue[0].who
    held, best = field.held(hero), _best_staff(field, hero)
    staff = held if best is None or (held and held.kind == "Staff") else field.roster.weapons[best]
    buttons = [_attack(field, hero, target)]
    for name in field.laws.classes[field.roster.party[hero].calling].spells[:SPELLS_OFFERED]:
        move = f"{name}:{ally if field.laws.spells[name].heals else target}"
        buttons.append(_spell(field, name, move if move in legal else f"equip:{best}+{move}", staff, target, ally))
    buttons += extras[: BUTTONS_IN_A_ROW - len(buttons)]
    return [*_target_menu(field, target), *_weapon_menu(field, hero, target), *_ally_menu(field, hero, ally), buttons]
