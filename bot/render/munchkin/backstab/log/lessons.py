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
from bot.render.munchkin.backstab import guide
from bot.render.munchkin.backstab.effects import effects_text
from bot.render.munchkin.backstab.log.changes import caught_curse, grown_set
from bot.render.text import listed


def lessons(content: Content, event: Event) -> Iterator[str]:
    match event:
        case Fought() if event.attack == event.against:
            yield "A tie goes to the monster."
        case Fate("fell"):
            yield "A ghost cannot help, but can heckle and lay tricks, and rises on its next turn."
    yield from _with_loot(content, content.loot, event) if content.loot else _without_loot(content, event)
    if content.loot and content.doors:
        yield from _with_doors(content, content.loot, event)


def _with_doors(content: Content, loot: Loot, event: Event) -> Iterator[str]:
    match event:
        case Entered():
            yield "🚪 The open door's monster waits until someone takes it on. The hidden door may hold anything."
        case Answered(prices=prices) if any(price != "free" for price in prices.values()):
            yield "💬 Once a fight, the hero may make a **counter-offer** of a lower price."
        case Countered():
            yield "If it is accepted, the fight rolls at once. If not, that offer goes."
        case BossTired():
            yield guide.tiring(content, loot)


def _without_loot(content: Content, event: Event) -> Iterator[str]:
    match event:
        case Met():
            yield from guide.stall(content) if event.card == MERCHANT else guide.rivals_choices(content)
        case Answered():
            if event.helpers:
                yield "🤝 A helper takes the loot, and may be a false friend."
            yield from (f"🏃 {guide.fleeing(content)}", "🎭 Add a trick from **My hand**.")


def _with_loot(content: Content, loot: Loot, event: Event) -> Iterator[str]:
    match event:
        case Met(gives_up=False):
            yield from _window(content, loot, event)
        case Answered():
            if event.helpers:
                yield "🤝 Take one offer or none, and pay only if you win. Any helper may be a false friend."
                yield f"🎭 {guide.heros_trick(loot)}"
            if event.jeerers:
                yield "📣 Any jeer may hide a trick. Fleeing wastes them, all but curses."
        case Yielded():
            yield "A monster gives up if it would lose on any roll."
        case Crowned(seat=int()):
            yield f"The sole leader wears it, from level {loot.crown_level}. Against them, {_jeers(loot)}."
        case Crowned():
            yield f"Nobody wears it until there is a sole leader at level {loot.crown_level} or above."
        case Fled(roll=int()):
            yield f"🏃 Fleeing needs {content.flee}+ with its modifiers, or costs half the damage."
    if isinstance(event, Met) and event.underdog:
        yield guide.underdog(loot)
    if isinstance(event, Fought | Fled | Yielded | Found | Traded):
        for change in event.changes:
            yield from _belongings(content, loot, change)


def _window(content: Content, loot: Loot, met: Met) -> Iterator[str]:
    if met.jeers_count == "boss":
        if content.doors:
            yield f"Nobody can help, and {_jeers(loot)}. The hero may still flee. A win takes the game."
        else:
            yield f"No help and no fleeing, and {_jeers(loot)}. A win takes the game."
        return
    yield f"🤝 **Help** usually adds {content.help}, at a price that you name. A loss hurts you too."
    yield f"📣 **Heckle** bets {content.heckle} coins that the hero will flee or lose."
    yield "🎭 **My hand** has tricks for your own fights, and for your rivals'."
    if met.neighbours:
        yield "Only the hero's two neighbours are asked, but everyone is when jeers count."
    if met.jeers_count == "rowdy":
        yield f"This is a rowdy fight: {_jeers(loot)}."


def _jeers(loot: Loot) -> str:
    return f"each 📣 adds {loot.jeer_force} to the monster, up to {loot.most_jeer_force}"


def _belongings(content: Content, loot: Loot, change: Change) -> Iterator[str]:
    was, now = change.before, change.after
    if content.doors and now.level == content.goal:  # The game is over, so no rule matters any more.
        return
    if change.sold:
        yield "You wear one hat, weapon and pair of boots. The better stays on, and the spare is sold."
    if grown_set(content, change)[0]:
        yield f"Each piece of a set after the first adds {loot.set_force} force."
    if any(was.level < level <= now.level for level in loot.force_levels):
        yield f"You gain 1 force on reaching level {listed(map(str, loot.force_levels), 'or')}."
    if was.level < now.level == content.goal - 1:
        yield guide.last_door(content)
    if name := caught_curse(change):
        curse = content.curses[name]
        yield f"{curse.emoji} {name}: {effects_text(curse.effects)}, until you win or help to win."
    if now.boss_wounds > was.boss_wounds:
        yield f"Each loss leaves the boss {loot.boss_wound} weaker against that hero."
