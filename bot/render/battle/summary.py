"""What the enemies did to the party, in a line that needs no log around it."""

from collections.abc import Sequence

from bot.games.battle.events import Onslaught
from bot.language import number, tr, trn
from bot.render.text import listed


def summary(heroes: Sequence[str], onslaught: Onslaught) -> str:
    """`heroes` are escaped names. Enemies who did no harm get no line."""
    if not (damage := sum(turn.damage for turn in onslaught.turns)):
        return ""
    fallen = [heroes[turn.hero] for turn in onslaught.turns if turn.hero is not None and turn.hero_hp <= 0]
    if not fallen:
        return tr("💢 The enemies deal **{damage}** damage.", damage=number(damage))
    return trn(
        "💀 The enemies deal **{damage}** damage, and {names} falls.",
        "💀 The enemies deal **{damage}** damage, and {names} fall.",
        len(fallen),
        damage=number(damage),
        names=listed(fallen),
    )
