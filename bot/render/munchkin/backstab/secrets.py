"""What a replay of Backstab reveals: each hand, and what each rival had really answered."""

from collections.abc import Sequence

from bot.games.munchkin.backstab.moves import answer_of
from bot.games.munchkin.backstab.state import View
from bot.language import tr, translated
from bot.render.look import Cast, Secrets
from bot.render.munchkin.backstab.matchup import face_of
from bot.render.text import short_names

_NAME_WIDTH = 110


def secrets(cast: Cast, views: Sequence[View]) -> Secrets:
    seats = list(zip(short_names(cast.names, _NAME_WIDTH), views, strict=True))
    answers = [_answer(cast, name, view) for name, view in seats if view.answer]
    moves = [line for line in answers if line]
    if answers and not moves and views[0].table.phase in ("hero", "counter"):
        moves = [tr("😇 No trick is laid, and no offer is false.")]
    moves += [
        tr(
            "{emoji} **{name}** will add **{counter_trick}** if the price is accepted.",
            emoji=face_of(cast, view.counter_trick),
            name=name,
            counter_trick=translated(view.counter_trick),
        )
        for name, view in seats
        if view.counter_trick
    ]
    hands = [tr("{name} holds {hand}", name=name, hand=hand) for name, view in seats if (hand := _unplayed(view))]
    return Secrets(moves, hands or [tr("Nobody holds a trick.")])


def _answer(cast: Cast, name: str, view: View) -> str:
    """Say what an answer hid. An honest one hid nothing."""
    if not (trick := answer_of(view.answer).trick):
        return ""
    if view.content.tricks[trick].effect == "betray":
        return tr(
            "{emoji} **{name}**'s offer is false: **{trick}**.",
            emoji=face_of(cast, trick),
            name=name,
            trick=translated(trick),
        )
    return tr(
        "{emoji} **{name}** has laid **{trick}**.", emoji=face_of(cast, trick), name=name, trick=translated(trick)
    )


def _unplayed(view: View) -> str:
    """List a hand without its laid trick, which the rules leave there until the fight."""
    hand = list(view.hand)
    if view.answer and (laid := answer_of(view.answer).trick):
        hand.remove(laid)
    return ", ".join(map(translated, hand))
