"""The events that swing a game of Backstab, each in a line that needs no log around it."""

from bot.games.game import Event
from bot.games.munchkin.backstab.events import Fate, Fought
from bot.render.look import Cast
from bot.render.text import escape, listed

_PAID = {"coins": "takes the coins", "gear": "takes the gear", "level": "gains a level"}


def summary(cast: Cast, event: Event) -> str:
    match event:
        case Fought():
            return " ".join(filter(None, [_result(cast, event), _twist(cast, event)]))
        case Fate("fell", change):
            return f"👻 {escape(cast.names[change.seat])} **falls** to level {change.after.level}."
    return ""


def _result(cast: Cast, fight: Fought) -> str:
    hero, monster = escape(cast.names[fight.seat]), cast.card_name(fight.monster)
    face = cast.card_face(fight.monster, cast.content.monsters[fight.monster].emoji or "🎲")
    end = "wins" if fight.attack > fight.against else "loses"
    score = "on a tie" if fight.attack == fight.against else f"{fight.attack} to {fight.against}"
    return f"{face} {monster}: {hero} **{end}** {score}."


def _twist(cast: Cast, fight: Fought) -> str:
    """Say what rivals had to do with a fight: a betrayal, else what spoiled it, else what a helper got."""
    names = [escape(name) for name in cast.names]
    if betrayals := fight.tricks(cast.content, "betray"):
        return f"{names[betrayals[0].seat]} was a **false friend**."
    if fight.attack > fight.against:
        if fight.helper is None:
            return ""
        return f"{names[fight.helper]} helps, and {_PAID.get(fight.price or '', 'shares the glory')}."
    boosts, mirrored = fight.tricks(cast.content, "boost"), fight.tricks(cast.content, "mirror")
    if not mirrored and fight.attack > fight.against - sum(one.amount for one in boosts):
        culprits = listed(f"{names[one.seat]}'s **{one.trick}**" for one in boosts)
        return f"{culprits} made the difference."
    if fight.shouted_down:
        return "The jeers made the difference."
    return "" if fight.helper is None else f"{names[fight.helper]} helped in vain."
