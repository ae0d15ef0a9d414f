"""Backstab's awards, the best story first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.games.game import Event
from bot.games.munchkin.backstab.events import DoorChosen, Fought, Played, Replied
from bot.games.munchkin.backstab.fight import chance_of
from bot.language import tr
from bot.render.look import Cast
from bot.render.text import escape, per_cent

_EVEN = 0.5


def awards(cast: Cast, log: Sequence[Event], forfeited: Sequence[int] = ()) -> Iterator[str]:
    fights = [event for event in log if isinstance(event, Fought)]
    wins = [fight for fight in fights if fight.attack > fight.against and fight.seat not in forfeited]
    names = [escape(name) for name in cast.names]
    betrayals = [(fight, one) for fight in fights for one in fight.tricks(cast.content, "betray")]
    if stabs := [(fight, one) for fight, one in betrayals if one.seat not in forfeited]:
        fight, stab = max(stabs, key=lambda pair: _harm(cast, *pair))
        ending = (
            tr("who won anyway")
            if fight.attack > fight.against
            else tr("who lost ({card})", card=cast.card_name(fight.monster))
        )
        yield tr(
            "🗡️ **Worst betrayal:** {name} promised help and turned on {name2}, {ending}.",
            name=names[stab.seat],
            name2=names[fight.seat],
            ending=ending,
        )
    if (luckiest := min(wins, key=_chance, default=None)) and _chance(luckiest) < _EVEN:
        yield (
            tr(
                "🎲 **Luckiest roll:** {name} had a chance of {chance}, rolled a {roll} and won ({card}).",
                name=names[luckiest.seat],
                chance=per_cent(_chance(luckiest)),
                roll=_roll(luckiest),
                card=cast.card_name(luckiest.monster),
            )
        )
    if hardest := max(wins, key=lambda fight: fight.against, default=None):
        monster = cast.card_name(hardest.monster)
        yield tr(
            "💪 **Hardest win:** {name} won {attack} to {against} ({monster}).",
            name=names[hardest.seat],
            attack=hardest.attack,
            against=hardest.against,
            monster=monster,
        )
    bargains = [event.seat for event in log if isinstance(event, Replied) and event.accepted]
    if haggler := _most_often(bargains, forfeited):
        yield tr(
            "💬 **Hardest bargainer:** {name} beat a price down {haggler} times.",
            name=names[haggler[0]],
            haggler=haggler[1],
        )
    dodges = [event.seat for event in log if isinstance(event, DoorChosen) and not event.opened]
    if dodger := _most_often(dodges, forfeited):
        yield tr(
            "🚪 **Most cautious:** {name} avoided the open door {dodger} times.",
            name=names[dodger[0]],
            dodger=dodger[1],
        )


def _most_often(seats: Sequence[int], forfeited: Sequence[int]) -> tuple[int, int] | None:
    """Return the seat that is listed more often than any other, and at least twice, with its count."""
    ranked = Counter(seat for seat in seats if seat not in forfeited).most_common(2)
    runner_up = ranked[1][1] if len(ranked) > 1 else 1
    return ranked[0] if ranked and ranked[0][1] > runner_up else None


def _harm(cast: Cast, fight: Fought, stab: Played) -> tuple[bool, bool, int]:
    """Rank a betrayal: by whether the hero lost, whether they would otherwise have won, and the monster's force."""
    lost = fight.attack <= fight.against
    return lost, lost and fight.attack + stab.amount + cast.content.help > fight.against, fight.against


def _roll(fight: Fought) -> int:
    return min(fight.rolls) if fight.luck < 0 else max(fight.rolls)


def _chance(fight: Fought) -> float:
    """Return the chance that the dice had of winning a fight, with every trick counted."""
    extra_dice = len(fight.rolls) - 1
    return chance_of(fight.attack - _roll(fight) - fight.against, -extra_dice if fight.luck < 0 else extra_dice)
