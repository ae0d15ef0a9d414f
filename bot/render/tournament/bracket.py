"""Which pictures show a tournament's draw, and who goes on each."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games.tournament.draw import Draw
from bot.games.tournament.entry import LARGEST_IN_CHAT
from bot.games.tournament.fighters import BRACKETS, bracket_name
from bot.language import tr, translated
from bot.render.cards import Drawing, Picture
from bot.render.look import Cast
from bot.render.pictures.contender import Contender
from bot.render.text import clip, listed
from bot.render.tournament.words import bracket_title

_OVERVIEW, _MOST_ON_A_PICTURE = 16, 32
_LONGEST_ALT = 999
_COLOURS = {"long": (36, 80, 160), "medium": (26, 106, 70), "short": (156, 72, 24), "wild": (108, 52, 142)}


class _Part(NamedTuple):
    """The places of the draw that lead to the node `root`, and what winning there is called."""

    root: int
    places: int
    title: str
    honour: str


def bracket_pictures(cast: Cast, draw: Draw, winners: Sequence[int], whole: bool) -> list[Picture]:
    """Show the last 16 at most; or with `whole` everyone, unless the draw is too large for a chat."""
    if not whole or len(draw.entrants) <= _OVERVIEW or draw.size > LARGEST_IN_CHAT:
        parts = [_closing(draw, min(len(draw.entrants), _OVERVIEW))]
    else:
        parts = _brackets(draw)
        if any(draw.at(part.root, winners) is not None for part in parts):
            parts.append(_closing(draw, len(parts)))
    return [_picture(cast, draw, winners, part) for part in parts]


def _closing(draw: Draw, count: int) -> _Part:
    return _Part(
        1,
        count,
        tr("The tournament") if count == len(draw.entrants) else tr("The last {count}", count=count),
        tr("Champion"),
    )


def _brackets(draw: Draw) -> list[_Part]:
    named = list(enumerate(map(bracket_title, BRACKETS), len(BRACKETS)))
    if draw.size <= _MOST_ON_A_PICTURE:
        return [_Part(root, draw.size, name, tr("{bracket} champion", bracket=name)) for root, name in named]
    return [
        _Part(2 * root + side, draw.size // 2, half, tr("{bracket} finalist", bracket=name))
        for root, name in named
        for side, half in enumerate(
            (tr("{bracket}, first half", bracket=name), tr("{bracket}, second half", bracket=name))
        )
    ]


def _picture(cast: Cast, draw: Draw, winners: Sequence[int], part: _Part) -> Picture:
    nodes = range(part.root * part.places, (part.root + 1) * part.places)
    field = [draw.at(node, winners) for node in nodes]
    names = {nth: draw.entrants[nth].shown_name(cast.content, cast.names) for nth in field if nth is not None}
    # Whoever holds each later place on the way from an entrant's own to the root.
    paths = {
        nth: [draw.at(node >> level, winners) for level in range(1, part.places.bit_length())]
        for node, nth in zip(nodes, field, strict=True)
        if nth is not None
    }

    def contender(nth: int) -> Contender:
        entrant = draw.entrants[nth]
        fallback = ("" if entrant.seat is None else cast.username(entrant.seat)) or tr(
            "Fighter {number}", number=nth + 1
        )
        return Contender(
            names[nth], fallback, translated(entrant.fighter.weapon), paths[nth].count(nth), entrant.seat is not None
        )

    contenders = [None if nth is None else contender(nth) for nth in field]
    shown = BRACKETS if part.root == 1 else [BRACKETS[(part.root >> (part.root.bit_length() - 3)) - len(BRACKETS)]]
    banners = [(bracket_name(name), _COLOURS[name]) for name in shown]
    drawing = Drawing(
        "bot.render.pictures.bracket", "bracket", (part.title, contenders, banners, part.honour, tr("To be decided"))
    )

    standing = [nth for nth, path in paths.items() if set(path) <= {nth, None}]
    armed = listed(f"{names[nth]} ({translated(draw.entrants[nth].fighter.weapon)})" for nth in standing)
    if draw.at(part.root, winners) is not None:
        news = f"{part.honour}: {armed}."
    else:
        news = tr("Still in: {armed}.", armed=armed) if standing else tr("Nobody has come this far yet.")
    if out := [name for nth, name in names.items() if nth not in standing]:
        news += " " + tr("Out: {name}.", name=listed(out))
    alt = clip(tr("{title}, as a knock-out tree with coats of arms. {news}", title=part.title, news=news), _LONGEST_ALT)
    return Picture(f"bracket-{part.root}-of-{part.places}-after-{len(winners)}.png", alt, drawing)
