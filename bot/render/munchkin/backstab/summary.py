"""The events that swing a game of Backstab, each in a line that needs no log around it."""

from collections.abc import Sequence

from bot.games.game import Event
from bot.games.munchkin.backstab.events import Answered, Countered, Fate, Fled, Fought, Found, Replied, Traded
from bot.language import tr
from bot.render.look import Cast
from bot.render.munchkin.backstab.causes import cause_of_loss
from bot.render.munchkin.backstab.log.changes import result
from bot.render.munchkin.backstab.log.fights import haggling
from bot.render.munchkin.shared import no_monster
from bot.render.text import applicable, escape, listed


def summary(cast: Cast, event: Event) -> str:
    names = [escape(name) for name in cast.names]
    match event:
        case Answered(helpers, jeerers):
            offers = (
                tr("🤝 Help is offered by {name}.", name=listed(names[seat] for seat in helpers))
                if helpers
                else tr("🤝 Help is offered by nobody.")
            )
            jeers = tr("📣 Jeers come from {name}.", name=listed(names[seat] for seat in jeerers))
            return " ".join([offers, *applicable((jeerers, jeers))])
        case Countered():
            return haggling(names, event)
        case Replied(seat, helper, accepted=False):
            return tr("🙅 {name} refuses {name2}'s counter-offer.", name=names[helper], name2=names[seat])
        case Fled(seat, monster) if cast.content.monsters[monster].boss:
            return tr("🏃 {name} **flees** from the boss, {card}.", name=names[seat], card=cast.card_name(monster))
        case Found(seat, card, _, changes):
            return no_monster(names[seat], card, ", ".join(result(cast, change) for change in changes))
        case Traded(changes) if changes:
            return tr("🛒 {name} bought from the Merchant.", name=listed(names[one.seat] for one in changes))
        case Fought():
            return " ".join(filter(None, [_result(cast, event), _twist(cast, event, names)]))
        case Fate("fell", change):
            return tr("👻 {name} **falls** to level {level}.", name=names[change.seat], level=change.after.level)
    return ""


def _result(cast: Cast, fight: Fought) -> str:
    hero, monster = escape(cast.names[fight.seat]), cast.card_name(fight.monster)
    face = cast.card_face(fight.monster, cast.content.monsters[fight.monster].emoji or "🎲")
    if fight.attack == fight.against:
        return tr("{face} {monster}: {hero} **loses** on a tie.", face=face, monster=monster, hero=hero)
    if fight.attack > fight.against:
        return tr(
            "{face} {monster}: {hero} **wins** {attack} to {against}.",
            face=face,
            monster=monster,
            hero=hero,
            attack=fight.attack,
            against=fight.against,
        )
    return tr(
        "{face} {monster}: {hero} **loses** {attack} to {against}.",
        face=face,
        monster=monster,
        hero=hero,
        attack=fight.attack,
        against=fight.against,
    )


def _twist(cast: Cast, fight: Fought, names: Sequence[str]) -> str:
    """Say what rivals had to do with a fight: a betrayal, else what spoiled it, else what a helper got."""
    if betrayals := fight.tricks(cast.content, "betray"):
        return tr("{name} was a **false friend**.", name=names[betrayals[0].seat])
    if fight.attack > fight.against:
        if fight.helper is None:
            return ""
        name = names[fight.helper]
        paid = {
            "coins": tr("{name} helps, and takes the coins.", name=name),
            "gear": tr("{name} helps, and takes the gear.", name=name),
            "level": tr("{name} helps, and gains a level.", name=name),
        }
        return paid.get(fight.price or "", tr("{name} helps, and shares the glory.", name=name))
    if cause := cause_of_loss(cast.content, fight, names):
        return cause
    return "" if fight.helper is None else tr("{name} helped in vain.", name=names[fight.helper])
