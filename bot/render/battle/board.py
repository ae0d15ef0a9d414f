"""The battle's standings and controls."""

from collections.abc import Sequence
from itertools import islice

from bot.games.battle.combat import Field as Battlefield
from bot.games.battle.roster import Enemy, Spell, Weapon
from bot.games.battle.tactics import best_weapon
from bot.render.cards import BLUE, GREEN, GREY, Button, Choice, Field, Row, Select
from bot.render.look import Panel, Scene
from bot.render.text import INDENT, bar, clip, escape, fields_of, listed

COLOUR = 0x2E9E6B
TURNS_FORESEEN = 6
_ICONS = {
    "Knight": "🛡️", "Engineer": "🔧", "Thief": "🗝️", "Black Mage": "🔮", "White Mage": "✨", "Sword": "🗡️", "Axe": "🪓",
    "Knife": "🔪", "Staff": "🪄", "Bow": "🏹", "thunder": "⚡", "fire": "🔥", "cure": "💚", "venom": "🐍",
    "paralyze": "💫", "burning": "🔥", "poisoned": "🐍", "paralysed": "💫",
}  # fmt: skip


def icon(name: str) -> str:
    return _ICONS.get(name, "✨")


def short(name: str) -> str:
    """Escape a name, cut to a length that can be repeated often."""
    return escape(clip(name, 18))


def weapon_figures(weapon: Weapon) -> str:
    return f"damage {weapon.damage}, weight {weapon.weight}" + f", magic {weapon.magic}" * (weapon.kind == "Staff")


def enemy_figures(enemy: Enemy) -> str:
    return f"damage {enemy.damage} · defense {enemy.defense} · weight {enemy.weight}"


def spell_line(name: str, spell: Spell) -> str:
    parts = ["hits with the staff's magic"] * spell.hits + [f"heals {spell.heals}% of full HP"] * bool(spell.heals)
    if spell.effect:
        parts.append(f"leaves the target {spell.effect}" + f" {spell.chance}% of the time" * (spell.chance < 100))
    return f"{icon(name)} **{name.title()}**, {spell.mana} mana: {listed(parts)}"


def _marked(scene: Scene, key: str, living: Sequence[int], default: int) -> int:
    return next((nth for nth in living if str(nth) == scene.marks.get(key)), default)


def _hero(field: Battlefield, nth: int, player: str, *, acting: bool) -> str:
    hero, now, held = field.roster.party[nth], field.fight.heroes[nth], field.held(nth)
    if not now.hp:
        return f"💀 ~~{escape(hero.name)}~~ · {hero.calling}, down"
    mana = f" · {now.mana} mana" * bool(field.laws.classes[hero.calling].spells)
    hand = f"{icon(held.kind)} {short(held.name)}" if held else "🧸 toy"
    return (
        f"{'▶️' if acting else icon(hero.calling)} **{escape(hero.name)}** · {hero.calling}{player}\n"
        f"{INDENT}{bar(now.hp, hero.hp, 5)} {now.hp}/{hero.hp} HP{mana}\n"
        f"{INDENT}{hand} · defense {hero.defense} · weight {field.weight(True, nth)}"
    )


def _enemy(field: Battlefield, nth: int, *, acting: bool, target: bool) -> str:
    enemy, now = field.roster.enemies[nth], field.fight.enemies[nth]
    if not now.hp:
        return f"💀 ~~{escape(enemy.name)}~~ · down"
    notes = [f"{icon(name)} {name}" + f" {cost}" * (name != "paralysed") for name, cost in now.effects.items()]
    notes += [] if now.aim is None else [f"👁️ aims at {short(field.roster.party[now.aim].name)}"]
    return (
        f"{'▶️' if acting else '🎯' if target else '👹'} **{escape(enemy.name)}** "
        f"{bar(now.hp, enemy.hp, 5)} {now.hp}/{enemy.hp}\n"
        f"{INDENT}{enemy_figures(enemy)}" + f"\n{INDENT}{' · '.join(notes)}" * bool(notes)
    )


def standings(field: Battlefield, scene: Scene, players: Sequence[str], target: int | None) -> list[Field]:
    roster, turn = field.roster, field.fight.queue[0]
    shared = len(set(players)) > 1
    heroes = [
        _hero(
            field, nth, f" ({short(players[nth])})" * shared + scene.tags[nth], acting=turn.is_hero and turn.who == nth
        )
        for nth in range(len(roster.party))
    ]
    enemies = [
        _enemy(field, nth, acting=not turn.is_hero and turn.who == nth, target=nth == target)
        for nth in range(len(roster.enemies))
    ]
    in_hand = field.fight.heroes[turn.who].weapon if turn.is_hero else None
    weapons = [
        f"{icon(one.kind)} {short(one.name)}: {weapon_figures(one)}" + " ✋" * (nth == in_hand)
        for nth, one in enumerate(roster.weapons)
    ]
    order = [
        short((roster.party if one.is_hero else roster.enemies)[one.who].name)
        for one in islice(field.coming(), TURNS_FORESEEN)
    ]
    return [
        *fields_of("Weapons", weapons),
        *fields_of("Party", heroes),
        *fields_of("Enemies", enemies),
        Field(f"{field.fight.phase} phase", f"**{order[0]}** → {' → '.join(order[1:])}"),
    ]


def _selects(field: Battlefield, hero: int, target: int, ally: int) -> list[Row]:
    roster, fight = field.roster, field.fight
    weapons = [
        Choice(f"equip:{nth}", one.name, weapon_figures(one), icon(one.kind), nth == fight.heroes[hero].weapon)
        for nth in field.usable(hero)
        for one in [roster.weapons[nth]]
    ]
    foes = [
        Choice(
            str(nth),
            roster.enemies[nth].name,
            f"{fight.enemies[nth].hp} HP · {enemy_figures(roster.enemies[nth])}",
            "🎯",
            nth == target,
        )
        for nth in field.living_enemies()
    ]
    rows: list[Row] = [Select("move", "Equip a weapon (a free move)", weapons)] if weapons else []
    rows += [Select("mark:target", "Choose a target", foes)] * (len(foes) > 1)
    if len(field.living_heroes()) > 1 and any(
        field.laws.spells[one].heals for one in field.castable(hero, field.held(hero))
    ):
        allies = [
            Choice(
                str(nth), roster.party[nth].name, f"{fight.heroes[nth].hp}/{roster.party[nth].hp} HP", "💚", nth == ally
            )
            for nth in field.living_heroes()
        ]
        rows.append(Select("mark:ally", "Choose whom to heal", allies))
    return rows


def _buttons(field: Battlefield, legal: Sequence[str], hero: int, target: int, ally: int) -> list[Button]:
    held, foe = field.held(hero), field.roster.enemies[target]
    best = None if held else best_weapon(field, hero, target)
    damage = max((held.damage if held else 0) - foe.defense, 0)
    buttons = [
        Button(f"move:attack:{target}", f"Attack for {damage}", BLUE if best is None else GREY, "⚔️" if held else "🧸")
    ]
    if best is not None:
        weapon = field.roster.weapons[best]
        label = f"Equip {clip(weapon.name, 16)} and attack"
        buttons.insert(0, Button(f"move:equip:{best}+attack:{target}", label, BLUE, icon(weapon.kind)))
    staffs = [nth for nth in field.usable(hero) if field.roster.weapons[nth].kind == "Staff"]
    staff = max(staffs, key=lambda nth: field.roster.weapons[nth].magic, default=None)
    for name in field.laws.classes[field.roster.party[hero].calling].spells[:3]:
        spell = field.laws.spells[name]
        move = f"{name}:{ally if spell.heals else target}"
        possible = staff is not None and name in field.castable(hero, field.roster.weapons[staff])
        moves = move if move in legal else f"equip:{staff}+{move}"
        buttons.append(Button(f"move:{moves}", f"{name.title()} · {spell.mana} mana", GREEN, icon(name), not possible))
    return buttons


def panel(field: Battlefield, scene: Scene, players: Sequence[str], latest: str) -> Panel:
    """Give the board. It ends with the latest blow again, since on a phone the log is a screen above the controls."""
    foes, turn = field.living_enemies(), field.fight.queue[0]
    target = _marked(scene, "target", foes, foes[0])
    fields = standings(field, scene, players, target) + [Field("Just now", latest)] * bool(latest)
    if not scene.legal:
        return Panel(fields=fields)
    hero, living = turn.who, field.living_heroes()
    weakest = min(living, key=lambda nth: field.fight.heroes[nth].hp / field.roster.party[nth].hp)
    ally, held = _marked(scene, "ally", living, weakest), field.held(hero)
    mage = field.laws.classes[field.roster.party[hero].calling].spells
    hint = (
        "Casting takes up your best staff."
        if mage and not (held and held.kind == "Staff")
        else "The lighter your weapon, the sooner your next turn."
    )
    if mage:
        fields += fields_of("Spells", [spell_line(name, field.laws.spells[name]) for name in mage])
    rows = [*_selects(field, hero, target, ally), _buttons(field, scene.legal, hero, target, ally)]
    return Panel(
        f"play **{escape(field.roster.party[hero].name)}**",
        fields=fields,
        rows=rows,
        footer=f"🎯 target · ✋ in hand. {hint}",
    )
