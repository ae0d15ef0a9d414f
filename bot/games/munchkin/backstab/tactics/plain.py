"""How a bot plays version 1, which has no gear and one price for help."""

from collections.abc import Sequence

from bot.games.dice import Dice
from bot.games.munchkin.backstab.moves import answer_of, plan_of
from bot.games.munchkin.backstab.state import View

# The hero's estimates. Worths are in levels.
BOOST_PER_JEER, TRUST = 1.5, 0.85
TRICK_WORTH, COIN_WORTH, HP_WORTH, FALL_WORTH, WIN_WORTH = 0.3, 0.02, 0.012, 2.5, 3


def odds(margin: float) -> float:
    """Return the chance that a d6 added to this margin comes above zero."""
    return min(max((6 + margin) / 6, 0), 1)


def choose(view: View, seat: int, legal: Sequence[str], dice: Dice) -> str:
    if view.table.phase == "merchant":
        return _shop(view, seat, legal)
    if view.table.phase == "rivals":
        return _meddle(view, seat, legal, dice)
    # Shuffled, because always taking the first of equal helpers would favour the early seats.
    return max(dice.shuffled(legal), key=lambda move: _worth(view, seat, move))


def _shop(view: View, seat: int, legal: Sequence[str]) -> str:
    wishes = (
        ("buy-force", True),
        ("buy-potion", view.table.players[seat].hp <= view.content.hp * 0.6),
        ("buy-trick", len(view.hand) < view.content.most_tricks - 1),
    )
    return next((move for move, wanted in wishes if wanted and move in legal), "pass")


def _meddle(view: View, seat: int, legal: Sequence[str], dice: Dice) -> str:
    content, table = view.content, view.table
    me, hero, monster = table.players[seat], table.players[table.hero], content.monsters[table.card]
    margin, reach = hero.force - monster.force, hero.level + monster.levels
    tricks = {move: content.tricks[answer_of(move).trick] for move in legal if move.startswith("lay:")}
    laying = {tricks[move].effect: move for move in sorted(tricks, key=lambda move: tricks[move].power)}
    harm = laying.get("boost") or laying.get("betray")
    if reach >= content.goal:
        return harm or "heckle"
    ahead, likely = hero.level > me.level, odds(margin + content.help) > 0.5
    if harm and likely and ahead and (monster.levels > 1 or len(view.hand) == content.most_tricks):
        return harm
    chances = (("ride", odds(margin) > 0.5 and me.level < content.goal - 1), ("rob", hero.coins > 5), ("filch", True))
    for effect, good in chances:
        if good and likely and effect in laying and dice.chance(60):
            return laying[effect]
    safe = me.hp > monster.damage or me.potion or odds(margin + content.help) == 1
    if "help" in legal and likely and safe and hero.level <= me.level + 1 and reach < content.goal - 1:
        return "help"
    return "heckle" if odds(margin) < 0.5 else "pass"


def _worth(view: View, seat: int, move: str) -> float:
    content, table, plan = view.content, view.table, plan_of(move)
    me, monster = table.players[seat], content.monsters[table.card]
    trick = content.tricks.get(plan.trick)
    spent = TRICK_WORTH * bool(trick)

    def hurt(damage: int) -> float:
        return FALL_WORTH if damage >= me.hp and not me.potion else damage * HP_WORTH

    if plan.flees:
        if trick:
            return min(trick.power, content.goal - 1 - me.level) - spent
        return -hurt(monster.damage // 2) * (content.flee - 1) / 6
    effect = trick.effect if trick else None
    margin = me.force - monster.force + BOOST_PER_JEER * len(table.jeerers) * (1 if effect == "mirror" else -1)
    if trick and effect == "bonus":
        margin += trick.strength(view.callings[seat])
    prize: float = monster.levels + WIN_WORTH * (me.level + monster.levels >= content.goal)
    if plan.helper is None:
        chance, prize = odds(margin), prize + monster.loot * view.callings[seat].coins * COIN_WORTH
    else:
        chance = TRUST * odds(margin + content.help) + (1 - TRUST) * odds(margin - content.help)
        prize -= table.players[plan.helper].level * COIN_WORTH
    if effect == "reroll":
        chance = 1 - (1 - chance) ** 2
    return chance * prize + (1 - chance) * (TRICK_WORTH - hurt(monster.damage)) - spent
