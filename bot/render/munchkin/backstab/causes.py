"""What turned a fight into a loss. The log, the Jester and the recap all ask here, so that they blame alike."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Fought, Played
from bot.language import tr, translated
from bot.render.text import applicable, listed


class Blame(NamedTuple):
    """The boosts to the monster that cost the hero a fight, and whether the jeers did."""

    boosts: Sequence[Played] = ()
    jeers: bool = False


def blame(content: Content, fight: Fought) -> Blame:
    """Blame each thing without which the hero would have won, or else all of them, if that took all together.

    After a betrayal nothing else is blamed, because the event does not say how much help was withheld.
    """
    short = fight.against + 1 - fight.attack
    boosts = [] if fight.tricks(content, "mirror") else fight.tricks(content, "boost")
    if not 0 < short <= fight.jeers + sum(one.amount for one in boosts) or fight.tricks(content, "betray"):
        return Blame()
    decisive = Blame([one for one in boosts if one.amount >= short], fight.jeers >= short)
    return decisive if any(decisive) else Blame(boosts, fight.jeers > 0)


def cause_of_loss(content: Content, fight: Fought, names: Sequence[str]) -> str:
    """Put the blame in a sentence, or give nothing if there is none. `names` are escaped."""
    boosts, jeers = blame(content, fight)
    causes = applicable((jeers, tr("The jeers (+{jeers})", jeers=fight.jeers)))
    causes += [tr("{name}'s **{trick}**", name=names[one.seat], trick=translated(one.trick)) for one in boosts]
    return tr("{items} made the difference.", items=listed(causes)) if causes else ""
