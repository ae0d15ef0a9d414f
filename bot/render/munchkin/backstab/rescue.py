"""The private warning for a hero who is about to lose or flee a fight that a trick in their hand could win."""

from bot.games.munchkin.backstab import fight
from bot.games.munchkin.backstab.moves import moves_of, plan_of
from bot.games.munchkin.backstab.state import View
from bot.language import tr, translated
from bot.render.text import per_cent


def warning(view: View, seat: int, move: str) -> str:
    """Name the hero's best trick if the fight that they take on, or flee, can be won only with a trick."""
    if not view.content.doors or view.table.phase != "hero" or move not in moves_of(view, seat):
        return ""
    _, helper, trick, _ = plan_of(move)
    if trick or fight.odds(view, helper).chance:
        return ""
    best = max(view.hand, key=lambda name: fight.odds(view, helper, name).chance, default="")
    if not (chance := fight.odds(view, helper, best).chance):
        return ""
    return tr(
        "⚠️ You have not rolled yet. **{best}** lifts this fight from 0% to {chance}. Choose here.",
        best=translated(best),
        chance=per_cent(chance),
    )
