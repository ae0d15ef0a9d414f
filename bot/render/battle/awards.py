"""The awards of a battle or a Gauntlet run. They name no enemy, since a run's change from fight to fight."""

from collections.abc import Iterator, Sequence

from bot.games.battle.events import Onslaught, Struck
from bot.games.game import Event
from bot.language import number, tr


def awards(heroes: Sequence[str], log: Sequence[Event]) -> Iterator[str]:
    """`heroes` are escaped names."""
    blows = [event for event in log if isinstance(event, Struck) and event.damage]
    if best := max(blows, key=lambda blow: blow.damage, default=None):
        yield tr(
            "💥 **Mightiest blow:** {hero} dealt {damage} damage at once.",
            hero=heroes[best.hero],
            damage=number(best.damage),
        )
    survived = [
        (turn.hero_hp, turn.hero)
        for event in log
        if isinstance(event, Onslaught)
        for turn in event.turns
        if turn.hero is not None and turn.damage and turn.hero_hp > 0
    ]
    if survived:
        hp, hero = min(survived)
        yield tr("🪒 **Closest shave:** {hero} took a hit and stayed up on {hp} HP.", hero=heroes[hero], hp=number(hp))
