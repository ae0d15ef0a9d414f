"""The private warning for a hero who is about to lose a fight that a trick in their hand could win."""

from bot.games.munchkin.backstab import fight
from bot.games.munchkin.backstab.moves import moves_of, plan_of
from bot.games.munchkin.backstab.state import View
from bot.render.text import per_cent


def warning(view: View, seat: int, move: str) -> str:
    """Name the hero's best trick if no roll wins this move without one, and some roll wins with it."""
    if not view.content.doors or view.table.phase != "hero" or move not in moves_of(view, seat):
        return ""
    flees, helper, trick, _ = plan_of(move)
    if flees or trick or fight.odds(view, helper).chance:
        return ""
    best = max(view.hand, key=lambda name: fight.odds(view, helper, name).chance, default="")
    if not (chance := fight.odds(view, helper, best).chance):
        return ""
    return f"⚠️ You have not rolled yet. No roll wins that fight, but **{best}** makes it {per_cent(chance)}."
