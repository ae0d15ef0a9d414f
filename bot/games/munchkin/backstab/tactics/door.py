"""How a bot chooses between the two doors."""

from statistics import fmean

from bot.games.munchkin.backstab import doors, fight
from bot.games.munchkin.backstab.cards import Find
from bot.games.munchkin.backstab.state import View
from bot.games.munchkin.backstab.tactics.hero import BOOST_PER_JEER, TRUST, chance
from bot.games.munchkin.backstab.tactics.worth import TRICK, Worth

HELP, HELP_WHEN_CROWNED, HELP_AT_TWO = 0.7, 0.35, 0.2
"""The chance that somebody offers help."""


def choose(view: View) -> str:
    worth, shown = Worth(view, view.table.hero), doors.open_door(view)
    gear = worth.piece(shown.table.gear) if shown.table.gear else 0
    return doors.OPEN if _monster(shown, worth, gear) >= _hidden(view, worth) else doors.HIDDEN


def _hidden(view: View, worth: Worth) -> float:
    """Value the hidden door, as the mean of the floor's monsters, its gear and the finds."""
    content, table = view.content, view.table
    gear = fmean(worth.piece(name) for name, piece in content.gear.items() if piece.floor == table.floor)
    names = [name for name, monster in content.monsters.items() if monster.floor == table.floor]
    monster = fmean(_monster(doors.facing(view, table.hero, name), worth, gear) for name in names)
    finds = [_find(worth, name, find) for name, find in content.finds.items()]
    copies = [find.copies for find in content.finds.values()]
    return fmean([monster, *finds], [content.loot.monster_doors if content.loot else 0, *copies])


def _find(worth: Worth, name: str, find: Find) -> float:
    calling = worth.view.callings[worth.seat]
    if name in calling.ignores:
        return 0
    gain = find.coins * calling.coins * worth.coin + TRICK * find.tricks * (find.favours in (None, worth.calling))
    return gain - worth.hurt(find.damage) - worth.bad_stuff(find.bad)


def _monster(view: View, worth: Worth, gear: float) -> float:
    """Value a meeting at the best of fighting alone, fleeing, and help for a level. `gear` is its piece's value."""
    table, monster, odds = view.table, fight.monster_of(view), fight.odds(view)
    share = fight.hero_share(view)._replace(gear="")
    prize = worth.win(share) + gear
    why = fight.why_jeers_count(view)
    if odds.least_roll == 1 and why not in ("boss", "crown"):
        return prize
    rivals = len(table.players) - 1
    jeers = fight.jeer_force(view, rivals) if why else 0
    shift = -jeers - BOOST_PER_JEER * max(jeers, 1)
    loss = worth.hurt(fight.damage(view, table.hero)) + worth.bad_stuff(monster.bad)
    flight = -worth.hurt(fight.damage(view, table.hero, fleeing=True)) * (1 - fight.flee_chance(view))
    unaided = max(chance(odds, shift) * (prize + loss) - loss, flight)
    if monster.boss:
        return unaided
    kept = prize + TRICK - (share.levels - fight.hero_share(view, "level").levels)
    helped = TRUST * chance(odds, shift + fight.aid(view)) * (kept + loss) - loss
    offered = HELP_AT_TWO if rivals == 1 else HELP_WHEN_CROWNED if why == "crown" else HELP
    return unaided + offered * max(helped - unaided, 0)
