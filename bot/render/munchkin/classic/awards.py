"""Classic Munchkin's awards. It has no dice, so its luck is in the cards."""

from collections.abc import Iterator, Sequence

from bot.games.game import Event
from bot.games.munchkin.events import Fought, Found
from bot.language import tr
from bot.render.look import Cast
from bot.render.text import escape


def awards(cast: Cast, log: Sequence[Event], forfeited: Sequence[int] = ()) -> Iterator[str]:
    cards = [event for event in log if isinstance(event, Fought | Found) and event.seat not in forfeited]
    wins = [
        (card.attack, cast.content.monsters[clash.monster].force, card.seat, clash.monster)
        for card in cards
        if isinstance(card, Fought)
        for clash in card.clashes
        if clash.end == "won"
    ]
    if wins:
        attack, force, seat, monster = max(wins, key=lambda win: (win[1], -win[0]))
        yield tr(
            "💪 **Hardest win:** {name} won {attack} to {force} ({card}).",
            name=escape(cast.names[seat]),
            attack=attack,
            force=force,
            card=cast.card_name(monster),
        )
    if (worst := max(cards, key=_hurt, default=None)) and _hurt(worst) > 0:
        name = escape(cast.names[worst.seat])
        yield tr(
            "🌩️ **Unluckiest draw:** {name} lost {hurt} HP to one card ({named}).",
            name=name,
            hurt=_hurt(worst),
            named=_named(cast, worst),
        )


def _hurt(card: Fought | Found) -> int:
    return card.before.hp - max(card.after.hp, 0)


def _named(cast: Cast, card: Fought | Found) -> str:
    if isinstance(card, Found):
        return cast.card_name(card.card)
    return tr("a gang") if card.gang else cast.card_name(card.clashes[0].monster)
