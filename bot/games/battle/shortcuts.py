"""Ways through a run in fewer presses. Each stands for ordinary moves, so the rules and the record know of neither."""

from bot.games.battle import tactics
from bot.games.battle.chances.race import Race, foes_of
from bot.games.battle.combat import Field
from bot.games.battle.gauntlet import View

ENEMY_HP_LEFT = 0.6
"""The share of their HP that the enemies may still have in a fight that is as good as won."""
AFFORDABLE = 0.25
"""The share of the party's present HP that ending such a fight with weapons alone may be reckoned to cost."""


def in_danger(field: Field) -> bool:
    """Return whether a hero could fall to the blows that land before the due hero has another turn."""
    fight, harm = field.fight, dict.fromkeys(field.living_heroes(), 0)
    horizon = fight.queue[0].due + field.weight(True, fight.queue[0].who)
    for turn in fight.queue:
        if turn.is_hero or turn.due > horizon or not field.will_strike(turn.who):
            continue
        aim = fight.enemies[turn.who].aim
        for hero in harm if aim is None else [aim]:
            harm[hero] += field.blow(turn.who, hero)
    return any(blows >= fight.heroes[hero].hp for hero, blows in harm.items())


def as_good_as_won(field: Field) -> bool:
    fight = field.fight
    if sum(one.hp for one in fight.enemies) > ENEMY_HP_LEFT * sum(one.hp for one in field.roster.enemies):
        return False
    cost = Race(field, field.living_heroes()).cost(foes_of(field))
    return cost <= AFFORDABLE * sum(one.hp for one in fight.heroes) and not in_danger(field)


def finishing_move(view: View, hero: int) -> str:
    """Choose as the bot does, but leave the mana to the member while there are fights to come."""
    return tactics.choose(view.field, hero, spells=view.stage == len(view.content.stages) - 1)


def repeated_move(view: View, hero: int, target: int) -> str | None:
    """Return the move that does the hero's last action again, unless that is now impossible or would do nothing.

    A spell that heals goes to whoever is most hurt, and anything else to the `target`.
    """
    field, verb = view.field, view.last.get(hero)
    spell = field.laws.spells.get(verb or "")
    if spell and spell.heals:
        target = field.most_hurt()
        if field.fight.heroes[target].hp == field.roster.party[target].hp:
            return None
    if (move := f"{verb}:{target}") not in field.moves(hero):
        return None
    if spell and not (spell.hits or spell.heals) and spell.effect in field.fight.enemies[target].effects:
        return None
    return move
