"""The events that swing a game of Backstab, each in a line that needs no log around it."""

from collections.abc import Sequence

from bot.games.game import Event
from bot.games.munchkin.backstab.events import Answered, Countered, Fate, Fled, Fought, Found, Replied, Traded
from bot.render.look import Cast
from bot.render.munchkin.backstab.causes import cause_of_loss
from bot.render.munchkin.backstab.log.changes import result
from bot.render.munchkin.backstab.log.fights import haggling
from bot.render.munchkin.shared import no_monster
from bot.render.text import applicable, escape, listed

_PAID = {"coins": "takes the coins", "gear": "takes the gear", "level": "gains a level"}


def summary(cast: Cast, event: Event) -> str:
    names = [escape(name) for name in cast.names]
    match event:
        case Answered(helpers, jeerers):
            offers = f"🤝 Help is offered by {listed(names[seat] for seat in helpers) or 'nobody'}."
            jeers = f"📣 Jeers come from {listed(names[seat] for seat in jeerers)}."
            return " ".join([offers, *applicable((jeerers, jeers))])
        case Countered():
            return haggling(names, event)
        case Replied(seat, helper, accepted=False):
            return f"🙅 {names[helper]} refuses {names[seat]}'s counter-offer."
        case Fled(seat, monster) if cast.content.monsters[monster].boss:
            return f"🏃 {names[seat]} **flees** from the boss, {cast.card_name(monster)}."
        case Found(seat, card, _, changes):
            return no_monster(names[seat], card, ", ".join(result(cast, change) for change in changes))
        case Traded(changes) if changes:
            return f"🛒 {listed(names[one.seat] for one in changes)} bought from the Merchant."
        case Fought():
            return " ".join(filter(None, [_result(cast, event), _twist(cast, event, names)]))
        case Fate("fell", change):
            return f"👻 {names[change.seat]} **falls** to level {change.after.level}."
    return ""


def _result(cast: Cast, fight: Fought) -> str:
    hero, monster = escape(cast.names[fight.seat]), cast.card_name(fight.monster)
    face = cast.card_face(fight.monster, cast.content.monsters[fight.monster].emoji or "🎲")
    end = "wins" if fight.attack > fight.against else "loses"
    score = "on a tie" if fight.attack == fight.against else f"{fight.attack} to {fight.against}"
    return f"{face} {monster}: {hero} **{end}** {score}."


def _twist(cast: Cast, fight: Fought, names: Sequence[str]) -> str:
    """Say what rivals had to do with a fight: a betrayal, else what spoiled it, else what a helper got."""
    if betrayals := fight.tricks(cast.content, "betray"):
        return f"{names[betrayals[0].seat]} was a **false friend**."
    if fight.attack > fight.against:
        if fight.helper is None:
            return ""
        return f"{names[fight.helper]} helps, and {_PAID.get(fight.price or '', 'shares the glory')}."
    if cause := cause_of_loss(cast.content, fight, names):
        return cause
    return "" if fight.helper is None else f"{names[fight.helper]} helped in vain."
