"""The awards of a battle or a Gauntlet run. They name no enemy, since a run's change from fight to fight."""

from collections.abc import Iterator, Sequence

from bot.games.battle.events import Onslaught, Struck
from bot.games.game import Event


def awards(heroes: Sequence[str], log: Sequence[Event]) -> Iterator[str]:
    """`heroes` are escaped names."""
    blows = [event for event in log if isinstance(event, Struck) and event.damage]
    if best := max(blows, key=lambda blow: blow.damage, default=None):
        yield f"💥 **Mightiest blow:** {heroes[best.hero]} dealt {best.damage:,} damage at once."
    survived = [
        (turn.hero_hp, turn.hero)
        for event in log
        if isinstance(event, Onslaught)
        for turn in event.turns
        if turn.hero is not None and turn.damage and turn.hero_hp > 0
    ]
    if survived:
        hp, hero = min(survived)
        yield f"🪒 **Closest shave:** {heroes[hero]} took a hit and stayed up on {hp:,} HP."
