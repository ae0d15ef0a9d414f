"""The rules that an event brings into play. The log gives each once, so a newcomer learns them as they matter."""

from collections.abc import Iterator

from bot.games.game import Event
from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import (
    Answered,
    BossTired,
    Change,
    Countered,
    Crowned,
    Entered,
    Fate,
    Fled,
    Fought,
    Found,
    Met,
    Traded,
    Yielded,
)
from bot.games.munchkin.backstab.loot import Loot
from bot.games.munchkin.table import MERCHANT
from bot.language import tr, translated
from bot.render.munchkin.backstab import guide
from bot.render.munchkin.backstab.effects import effects_text
from bot.render.munchkin.backstab.log.changes import caught_curse, grown_set
from bot.render.text import listed


def lessons(content: Content, event: Event) -> Iterator[str]:
    match event:
        case Fought() if event.attack == event.against:
            yield tr("A tie goes to the monster.")
        case Fate("fell"):
            yield tr("A ghost cannot help, but can heckle and lay tricks, and rises on its next turn.")
    yield from _with_loot(content, content.loot, event) if content.loot else _without_loot(content, event)
    if content.loot and content.doors:
        yield from _with_doors(content, content.loot, event)


def _with_doors(content: Content, loot: Loot, event: Event) -> Iterator[str]:
    match event:
        case Entered():
            yield tr("🚪 The open door's monster waits until someone takes it on. The hidden door may hold anything.")
        case Answered(prices=prices) if any(price != "free" for price in prices.values()):
            yield tr("💬 Once a fight, the hero may make a **counter-offer** of a lower price.")
        case Countered():
            yield tr("If it is accepted, the fight rolls at once. If not, that offer goes.")
        case BossTired():
            yield guide.tiring(content, loot)


def _without_loot(content: Content, event: Event) -> Iterator[str]:
    match event:
        case Met():
            yield from guide.stall(content) if event.card == MERCHANT else guide.rivals_choices(content)
        case Answered():
            if event.helpers:
                yield tr("🤝 A helper takes the loot, and may be a false friend.")
            yield from (f"🏃 {guide.fleeing(content)}", tr("🎭 Add a trick from **My hand**."))


def _with_loot(content: Content, loot: Loot, event: Event) -> Iterator[str]:
    match event:
        case Met(gives_up=False):
            yield from _window(content, loot, event)
        case Answered():
            if event.helpers:
                yield tr("🤝 Take one offer or none, and pay only if you win. Any helper may be a false friend.")
                yield f"🎭 {guide.heros_trick(loot)}"
            if event.jeerers:
                yield tr("📣 Any jeer may hide a trick. Fleeing wastes them, all but curses.")
        case Yielded():
            yield tr("A monster gives up if it would lose on any roll.")
        case Crowned(seat=int()):
            yield tr(
                "The sole leader wears it, from level {crown_level}. Against them, each 📣 adds "
                "{jeer_force} to the monster, up to {most_jeer_force}.",
                crown_level=loot.crown_level,
                jeer_force=loot.jeer_force,
                most_jeer_force=loot.most_jeer_force,
            )
        case Crowned():
            yield tr(
                "Nobody wears it until there is a sole leader at level {crown_level} or above.",
                crown_level=loot.crown_level,
            )
        case Fled(roll=int()):
            yield tr("🏃 Fleeing needs {flee}+ with its modifiers, or costs half the damage.", flee=content.flee)
    if isinstance(event, Met) and event.underdog:
        yield guide.underdog(loot)
    if isinstance(event, Fought | Fled | Yielded | Found | Traded):
        for change in event.changes:
            yield from _belongings(content, loot, change)


def _window(content: Content, loot: Loot, met: Met) -> Iterator[str]:
    if met.jeers_count == "boss":
        if content.doors:
            yield tr(
                "Nobody can help, and each 📣 adds {jeer_force} to the monster, up to {most_jeer_force}. "
                "The hero may still flee. A win takes the game.",
                jeer_force=loot.jeer_force,
                most_jeer_force=loot.most_jeer_force,
            )
        else:
            yield tr(
                "No help and no fleeing, and each 📣 adds {jeer_force} to the monster, up to "
                "{most_jeer_force}. A win takes the game.",
                jeer_force=loot.jeer_force,
                most_jeer_force=loot.most_jeer_force,
            )
        return
    yield tr("🤝 **Help** usually adds {help}, at a price that you name. A loss hurts you too.", help=content.help)
    yield tr("📣 **Heckle** bets {heckle} coins that the hero will flee or lose.", heckle=content.heckle)
    yield tr("🎭 **My hand** has tricks for your own fights, and for your rivals'.")
    if met.neighbours:
        yield tr("Only the hero's two neighbours are asked, but everyone is when jeers count.")
    if met.jeers_count == "rowdy":
        yield tr(
            "This is a rowdy fight: each 📣 adds {jeer_force} to the monster, up to {most_jeer_force}.",
            jeer_force=loot.jeer_force,
            most_jeer_force=loot.most_jeer_force,
        )


def _belongings(content: Content, loot: Loot, change: Change) -> Iterator[str]:
    was, now = change.before, change.after
    if content.doors and now.level == content.goal:  # The game is over, so no rule matters any more.
        return
    if change.sold:
        yield tr("You wear one hat, weapon and pair of boots. The better stays on, and the spare is sold.")
    if grown_set(content, change)[0]:
        yield tr("Each piece of a set after the first adds {set_force} force.", set_force=loot.set_force)
    if any(was.level < level <= now.level for level in loot.force_levels):
        yield tr("You gain 1 force on reaching level {items}.", items=listed(map(str, loot.force_levels), "or"))
    if was.level < now.level == content.goal - 1:
        yield guide.last_door(content)
    if name := caught_curse(change):
        curse = content.curses[name]
        yield tr(
            "{emoji} {name}: {effects}, until you win or help to win.",
            emoji=curse.emoji,
            name=translated(name),
            effects=effects_text(curse.effects),
        )
    if now.boss_wounds > was.boss_wounds:
        yield tr("Each loss leaves the boss {boss_wound} weaker against that hero.", boss_wound=loot.boss_wound)
