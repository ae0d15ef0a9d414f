"""A run of enemy turns in few lines, with each hero's HP told in the order that it fell."""

from collections import Counter
from collections.abc import Sequence

from bot.games.battle.events import EnemyTurn
from bot.language import tr, trn
from bot.render.text import applicable, listed

MOST_LINES = 10


def hp_left(hp: int) -> str:
    return tr("{hp} HP", hp=hp) if hp else tr("**down!**")


def _in_order(turns: Sequence[EnemyTurn]) -> list[list[EnemyTurn]]:
    """Add each turn to its enemy's latest line, unless a line below that has a blow on the same hero."""
    lines: list[list[EnemyTurn]] = []
    line_of_enemy: dict[int, int] = {}
    line_of_hero: dict[int | None, int] = {}
    for turn in turns:
        if line_of_enemy.get(turn.enemy, -1) < line_of_hero.get(turn.hero, 0):
            line_of_enemy[turn.enemy] = len(lines)
            lines.append([])
        lines[line_of_enemy[turn.enemy]].append(turn)
        if turn.hero is not None:
            line_of_hero[turn.hero] = line_of_enemy[turn.enemy]
    return lines


def enemy_line(turns: Sequence[EnemyTurn], heroes: Sequence[str], enemies: Sequence[str], *, hp: bool = True) -> str:
    """Tell some turns of one enemy, with or without the `hp` that they leave each hero. `enemies` head the lines."""
    burn, poison = sum(one.burn for one in turns), sum(one.poison for one in turns)
    suffered = listed(
        applicable((burn, tr("{burn} to fire", burn=burn)), (poison, tr("{poison} to poison", poison=poison)))
    )
    paralysed = any(one.hero is None and one.hp for one in turns)
    parts = applicable(
        (suffered, tr("loses {suffered} ({hp} HP)", suffered=suffered, hp=turns[-1].hp)),
        (paralysed, tr("misses its attack")),
    )
    blows = Counter(one.hero for one in turns if one.hero is not None)
    for hero, count in blows.items():
        own = [one for one in turns if one.hero == hero]
        damage, whom = sum(one.damage for one in own), heroes[hero]
        result = f"{damage} → {hp_left(own[-1].hero_hp)}" if damage and hp else str(damage or tr("no damage"))
        parts.append(
            trn(
                "hits {whom} {count} time for {result}",
                "hits {whom} {count} times for {result}",
                count,
                whom=whom,
                result=result,
            )
            if count > 1
            else tr("hits {whom} for {result}", whom=whom, result=result)
        )
    if not turns[-1].hp:
        parts.append(tr("**falls!**"))
    # Translators: {deeds} lists what one enemy does, such as "hits Ada for 5 and falls!".
    return tr("{enemy} {deeds}", enemy=enemies[turns[0].enemy], deeds=listed(parts))


def onslaught_lines(turns: Sequence[EnemyTurn], heroes: Sequence[str], enemies: Sequence[str]) -> list[str]:
    """Tell a run in order. One too long for that gets a total for each enemy, and then the HP that is left."""
    if len(lines := _in_order(turns)) <= MOST_LINES:
        return [enemy_line(line, heroes, enemies) for line in lines]
    totals = [
        enemy_line([one for one in turns if one.enemy == enemy], heroes, enemies, hp=False)
        for enemy in dict.fromkeys(one.enemy for one in turns)
    ]
    hurt = {one.hero: one.hero_hp for one in turns if one.hero is not None and one.damage}
    left = " · ".join(f"{heroes[hero]} → {hp_left(hp)}" for hero, hp in hurt.items())
    return [*totals, f"🩸 {left}"] if hurt else totals
