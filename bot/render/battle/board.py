"""The battle's standings and controls."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from bot.games.battle.combat import Field as Battlefield
from bot.games.battle.events import Phase
from bot.games.battle.roster import Enemy, Spell, Weapon
from bot.games.battle.tactics import best_weapon
from bot.render.battle.names import short, told_apart
from bot.render.cards import BLUE, GREEN, GREY, Button, Choice, Field, Row, Select
from bot.render.look import Panel, Scene
from bot.render.text import INDENT, applicable, bar, clip, escape, fields_of, listed

COLOUR = 0x2E9E6B
TURNS_FORESEEN = 6
_ICONS = {
    "Knight": "🛡️", "Engineer": "🔧", "Thief": "🗝️", "Black Mage": "🔮", "White Mage": "✨", "Sword": "🗡️", "Axe": "🪓",
    "Knife": "🔪", "Staff": "🪄", "Bow": "🏹", "thunder": "⚡", "fire": "🔥", "cure": "💚", "venom": "🐍",
    "paralyze": "💫", "burning": "🔥", "poisoned": "🐍", "paralysed": "💫",
}  # fmt: skip


def icon(name: str) -> str:
    return _ICONS.get(name, "✨")


def phases(now: Phase) -> str:
    """Show all five phases, with a tick on those that this turn has passed and the present one in bold."""
    player, enemy, end = (f"**▸ {one}**" if one == now else one for one in ("Player", "Enemy", "End"))
    passed = f"{player} / {enemy} ✓" if now == "End" else f"{player} / {enemy}"
    return f"Waiting ✓ · Decision ✓ · {passed} · {end}"


def weapon_figures(weapon: Weapon) -> str:
    figures = f"damage {weapon.damage}, weight {weapon.weight}"
    return f"{figures}, magic {weapon.magic}" if weapon.kind == "Staff" else figures


def enemy_figures(enemy: Enemy) -> str:
    return f"damage {enemy.damage} · defense {enemy.defense} · weight {enemy.weight}"


def spell_line(name: str, spell: Spell) -> str:
    parts = applicable(
        (spell.hits, "hits with the staff's magic"),
        (spell.heals, f"heals {spell.heals}% of full HP"),
        (spell.effect and spell.chance >= 100, f"leaves the target {spell.effect}"),
        (spell.effect and spell.chance < 100, f"leaves the target {spell.effect} {spell.chance}% of the time"),
    )
    return f"{icon(name)} **{name.title()}**, {spell.mana} mana: {listed(parts)}"


def vitals(hp: int, most: int, mana: int | None) -> str:
    health = f"{bar(hp, most, 5)} {hp}/{most} HP"
    return health if mana is None else f"{health} · {mana} mana"


def _marked(scene: Scene, key: str, living: Sequence[int], default: int) -> int:
    return next((nth for nth in living if str(nth) == scene.marks.get(key)), default)


def _hero(field: Battlefield, nth: int, player: str, *, acting: bool) -> str:
    hero, now, held = field.roster.party[nth], field.fight.heroes[nth], field.held(nth)
    if not now.hp:
        return f"💀 ~~{escape(hero.name)}~~ · {hero.calling}, down"
    mana = now.mana if field.laws.classes[hero.calling].spells else None
    hand = f"{icon(held.kind)} {short(held.name)}" if held else "🧸 toy"
    return (
        f"{'▶️' if acting else icon(hero.calling)} **{escape(hero.name)}** · {hero.calling}{player}\n"
        f"{INDENT}{vitals(now.hp, hero.hp, mana)}\n"
        f"{INDENT}{hand} · defense {hero.defense} · weight {field.weight(True, nth)}"
    )


def _enemy(field: Battlefield, nth: int, *, acting: bool, target: bool) -> str:
    enemy, now = field.roster.enemies[nth], field.fight.enemies[nth]
    if not now.hp:
        return f"💀 ~~{escape(enemy.name)}~~ · down"
    notes = [
        f"{icon(name)} {name}" if name == "paralysed" else f"{icon(name)} {name} {cost}"
        for name, cost in now.effects.items()
    ]
    notes += [] if now.aim is None else [f"👁️ aims at {short(field.roster.party[now.aim].name)}"]
    sign = "▶️" if acting else "🎯" if target else "👹"
    heading = f"{sign} **{escape(enemy.name)}** {bar(now.hp, enemy.hp, 5)} {now.hp}/{enemy.hp}"
    return f"\n{INDENT}".join([heading, enemy_figures(enemy), *applicable((notes, " · ".join(notes)))])


def standings(field: Battlefield, scene: Scene, players: Sequence[str], target: int | None) -> list[Field]:
    roster, turn = field.roster, field.fight.queue[0]
    shared = len(set(players)) > 1
    tags = [f" ({short(player)}){tag}" if shared else tag for player, tag in zip(players, scene.tags, strict=True)]
    heroes = [_hero(field, nth, tags[nth], acting=turn.is_hero and turn.who == nth) for nth in range(len(roster.party))]
    enemies = [
        _enemy(field, nth, acting=not turn.is_hero and turn.who == nth, target=nth == target)
        for nth in range(len(roster.enemies))
    ]
    weapons = [f"{icon(one.kind)} {short(one.name)}: {weapon_figures(one)}" for one in roster.weapons]
    if turn.is_hero and (in_hand := field.fight.heroes[turn.who].weapon) is not None:
        weapons[in_hand] = f"{weapons[in_hand]} ✋"
    order = [
        short((roster.party if one.is_hero else roster.enemies)[one.who].name)
        for one in islice(field.coming(), TURNS_FORESEEN)
    ]
    return [
        *fields_of("Weapons", weapons),
        *fields_of("Party", heroes),
        *fields_of("Enemies", enemies),
        Field(
            f"{field.fight.phase} phase",
            f"{phases(field.fight.phase)}\nTurns: **{order[0]}** → {' → '.join(order[1:])}",
        ),
    ]


def _selects(field: Battlefield, hero: int, target: int, ally: int) -> list[Row]:
    roster, fight = field.roster, field.fight
    weapons = [
        Choice(f"equip:{nth}", one.name, weapon_figures(one), icon(one.kind), nth == fight.heroes[hero].weapon)
        for nth in field.usable(hero)
        for one in [roster.weapons[nth]]
    ]
    foes = [
        Choice(str(nth), one.name, f"{now.hp} HP · {enemy_figures(one)}", "🎯", nth == target)
        for nth, (one, now) in enumerate(zip(roster.enemies, fight.enemies, strict=True))
        if now.hp
    ]
    rows: list[Row] = [Select("move", "Equip a weapon (a free move)", weapons)] if weapons else []
    if len(foes) > 1:
        rows.append(Select("mark:target", "Choose a target", foes))
    can_heal = any(field.laws.spells[one].heals for one in field.castable(hero, field.held(hero)))
    if can_heal and len(field.living_heroes()) > 1:
        allies = [
            Choice(str(nth), one.name, f"{now.hp}/{one.hp} HP", "💚", nth == ally)
            for nth, (one, now) in enumerate(zip(roster.party, fight.heroes, strict=True))
            if now.hp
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


def panel(field: Battlefield, scene: Scene, players: Sequence[str], latest: str, struck: int) -> Panel:
    """Give the board. It ends with the latest blow again, since on a phone the log is a screen above the controls.

    Until another is chosen, the target is the enemy last `struck`, and the hero to heal is the most hurt.
    """
    field = replace(field, roster=told_apart(field.roster))
    foes, turn = field.living_enemies(), field.fight.queue[0]
    target = _marked(scene, "target", foes, struck if struck in foes else foes[0])
    fields = standings(field, scene, players, target)
    if latest:
        fields.append(Field("Just now", latest))
    if not scene.legal:
        return Panel(fields=fields)
    hero, living = turn.who, field.living_heroes()
    weakest = min(living, key=lambda nth: field.fight.heroes[nth].hp / field.roster.party[nth].hp)
    ally, held = _marked(scene, "ally", living, weakest), field.held(hero)
    mage = field.laws.classes[field.roster.party[hero].calling].spells
    hint = "The lighter your weapon, the sooner your next turn."
    if mage and not (held and held.kind == "Staff"):
        hint = "Casting takes up your best staff."
    if mage:
        fields += fields_of("Spells", [spell_line(name, field.laws.spells[name]) for name in mage])
    rows = [*_selects(field, hero, target, ally), _buttons(field, scene.legal, hero, target, ally)]
    call = f"play **{escape(field.roster.party[hero].name)}**"
    return Panel(call, fields=fields, rows=rows, footer=f"🎯 target · ✋ in hand. {hint}")
