"""The battle's rules and lobby, worded from the numbers in play."""

from bot.games.battle.classic import Content, preset_of
from bot.games.battle.party import Claim, retrained
from bot.games.battle.roster import MOST, Hero, Laws, Roster
from bot.games.battle.terms import term
from bot.language import later, tr
from bot.render.battle.figures import COLOUR, icon, spell_line
from bot.render.battle.names import distinct, fitted, shown, told_apart
from bot.render.battle.narrator import ClassicNarrator
from bot.render.cards import Button, Card, Choice, Field, Row, Select
from bot.render.look import Lobby, Look, Panel
from bot.render.text import listed

ENEMIES_NAMED = 3
NAME_WIDTH = 90  # In px.


def hero_figures(hero: Hero) -> str:
    figures = tr("{term}, {hp} HP, defense {defense}", term=term(hero.calling), hp=hero.hp, defense=hero.defense)
    return tr("{figures}, {mana} mana", figures=figures, mana=hero.mana) if hero.mana else figures


def counters(roster: Roster) -> str:
    return " · ".join(
        f"{title} {len(getattr(roster, part))}/{MOST[part]}"
        for title, part in zip((tr("Heroes"), tr("Enemies"), tr("Weapons")), MOST, strict=True)
    )


def _skills(laws: Laws, name: str) -> str:
    weapons, spells = ", ".join(map(term, laws.classes[name].weapons)), laws.classes[name].spells
    return (
        tr("{weapons}; casts {value}", weapons=weapons, value=listed(term(one) for one in spells))
        if spells
        else weapons
    )


def combat_fields(laws: Laws) -> list[Field]:
    spells = [spell_line(name, one) for name, one in laws.spells.items()]
    spells.append(
        tr(
            "Spells need a staff, and mana does not come back by itself. Each turn a burning enemy "
            "loses magic ÷ {burn_divisor} and a poisoned one magic ÷ {poison_divisor}. A paralysed "
            "one misses one attack.",
            burn_divisor=laws.burn_divisor,
            poison_divisor=laws.poison_divisor,
        )
    )
    turns = tr(
        "Equip for free, pick a target, then attack or cast. A hit does its damage less defense. "
        "Your next turn comes after your weapon's **weight**, so light weapons strike more "
        "often. Everyone starts with a harmless toy. A button shows what it will do, its cost in "
        "mana (💧), and 💀 if it fells the target."
    )
    classes = "\n".join(f"{icon(name)} **{term(name)}**: {_skills(laws, name)}" for name in laws.classes)
    return [Field(tr("A turn"), turns), Field(tr("Classes"), classes), Field(tr("Spells"), "\n".join(spells))]


def rules(content: Content, _: Roster) -> Card:
    laws = content.combat
    text = tr(
        "Bring down every enemy before every hero falls. A turn goes from **Waiting** to "
        "**Decision**, then to a **Player** or an **Enemy**, until the **End**. It is a draw "
        "after {quiet_turns} hero turns in a row with no HP lost, or {most_turns} in all.",
        quiet_turns=laws.quiet_turns,
        most_turns=laws.most_turns,
    )
    return Card(tr("📜 The battle"), text, colour=COLOUR, fields=combat_fields(laws))


def hero_select(draft: Lobby) -> Select:
    heroes = [
        Choice(f"hero:{nth}", shown(one.name), hero_figures(one), icon(one.calling))
        for nth, one in enumerate(distinct(draft.options.party))
    ]
    return Select("pick:hero", tr("Choose your hero"), heroes)


def party_selects(draft: Lobby) -> list[Row]:
    laws: Laws = draft.content.combat
    classes = [Choice(name, term(name), _skills(laws, name)[:100], icon(name)) for name in laws.classes]
    return (
        [hero_select(draft), Select("hero-class", tr("Change your hero's class"), classes)]
        if draft.options.party
        else []
    )


def unclaimed(draft: Lobby) -> str:
    claimed, party = {pick.hero for pick in draft.picks}, distinct(draft.options.party)
    names = fitted(party, NAME_WIDTH)
    free = [f"{icon(one.calling)} {names[nth]}" for nth, one in enumerate(party) if nth not in claimed]
    return tr("-# The host also plays {free}.", free=listed(free)) if free else ""


def _opposition(roster: Roster) -> str:
    names = fitted(told_apart(roster).enemies, NAME_WIDTH)
    if len(names) > ENEMIES_NAMED:
        names = [*names[: ENEMIES_NAMED - 1], tr("{total} more", total=len(names) - ENEMIES_NAMED + 1)]
    return listed(names)


def lobby(draft: Lobby) -> Panel:
    roster: Roster = draft.options
    preset = preset_of(draft.content, roster) or "custom"
    ready = bool(roster.party and roster.enemies and roster.weapons)
    summary = tr("**{term} set-up** against {opposition}.", term=term(preset), opposition=_opposition(roster))
    lines = [
        summary if ready else tr("It needs one of each: press **Set-up**."),
        f"-# {counters(roster)}",
        unclaimed(draft),
    ]
    return Panel(
        text="\n".join(filter(None, lines)),
        rows=party_selects(draft),
        extras=[Button("setup", later("Set-up"), emoji="🛠️")],
        unready=not ready,
    )


def describe(draft: Lobby, pick: Claim) -> str:
    if pick.hero >= len(draft.options.party):
        return tr("no hero yet")
    hero = retrained(draft.content.combat, distinct(draft.options.party)[pick.hero], pick.calling)
    return f"{icon(hero.calling)} {fitted(distinct(draft.options.party), NAME_WIDTH)[pick.hero]}"


LOOK = Look(
    title=later("Battle"),
    emoji="⚔️",
    colour=COLOUR,
    pitch=later("Lead four heroes through one fight, or build your own."),
    players="1–4",
    minutes="3",
    tip=(
        later(
            "Fell every enemy before your last hero falls.\nChoose a 🎯 target, then press a button: "
            "its number is what it will do.\nLight weapons strike more often. **Details** has every "
            "figure."
        )
    ),
    command="/battle start",
    topic="battle",
    narrator=ClassicNarrator,
    rules=rules,
    lobby=lobby,
    describe=describe,
)
