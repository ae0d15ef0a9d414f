"""The head of the table while the hero picks a door, and how a player measures up to the boss."""

from bot.games.munchkin.backstab import doors, fight
from bot.games.munchkin.backstab.state import View
from bot.language import tr
from bot.render.look import Cast
from bot.render.munchkin.backstab.matchup import face_of, jeers_warning, quirks, roll_text, short_card_name, stakes
from bot.render.munchkin.standings import headline_name
from bot.render.text import applicable

_BOSS_IN_SIGHT = 4
"""The levels from the goal at which the boss's force starts to matter."""


def doorway(cast: Cast, view: View) -> list[str]:
    """Say what is behind the open door, what it takes and pays, and what the hidden one may hold."""
    shown, loot = doors.open_door(view), view.content.loot
    assert loot
    odds, at_boss = fight.odds(shown), doors.at_boss(view, view.table.hero)
    if fight.gives_up(shown):
        needs = tr("It **gives up** to a force of {attack}.", attack=odds.attack)
    elif odds.chance:
        needs = tr("Alone, {attack} + 🎲 wins on **{roll}**.", attack=odds.attack, roll=roll_text(odds.least_roll))
    else:
        needs = (
            tr("{attack} + 🎲 **needs a trick**.", attack=odds.attack)
            if at_boss
            else tr("{attack} + 🎲 **needs help**.", attack=odds.attack)
        )
    hidden = tr("-# **Hidden:** any monster, or a find.")
    if at_boss:
        hidden = tr(
            "-# **Hidden:** gear, but no levels. Either door tires the boss by ⚔️{boss_wound}.",
            boss_wound=loot.boss_wound,
        )
    return [
        tr("### {name} picks a door", name=headline_name(cast, view.table.hero)),
        tr("**Boss:** {card} ⚔️{against}", card=short_card_name(cast, shown.table.card), against=odds.against)
        if at_boss
        else tr("**Open:** {card} ⚔️{against}", card=short_card_name(cast, shown.table.card), against=odds.against),
        needs,
        *quirks(shown),
        *stakes(cast, shown),
        *jeers_warning(shown),
        hidden,
    ]


def against_the_boss(cast: Cast, view: View, seat: int) -> str:
    """Set a seat's force against the boss's, or give nothing while the boss is far off."""
    if not view.content.doors or view.content.goal - view.table.players[seat].level > _BOSS_IN_SIGHT:
        return ""
    odds = fight.odds(doors.boss_fight(view, seat))
    return tr(
        "⚔️{attack} vs boss {emoji} ⚔️{against}",
        attack=odds.attack,
        emoji=face_of(cast, view.table.boss),
        against=odds.against,
    )


def ignored_by_the_boss(view: View, piece: str) -> list[str]:
    """Warn if this piece will do nothing in the last fight."""
    ignored = view.content.monsters[view.table.boss].effects.numb == view.content.gear[piece].slot
    return applicable((ignored, tr("-# ⚠️ The boss ignores this piece.")))
