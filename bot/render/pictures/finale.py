"""The picture that ends a game."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.language import tr
from bot.render.cards import Drawing, Picture
from bot.render.regalia import Arms

MOST_PLACINGS = 6


class Outfit(NamedTuple):
    """The emoji of what a winner wears on the podium. Any may be empty."""

    hat: str = ""
    weapon: str = ""
    boots: str = ""


NO_OUTFIT = Outfit()


class Placing(NamedTuple):
    """One player's result, with a fallback to show if the font cannot draw the name. No text here is escaped.

    With a `face`, an emoji, the player is shown by its card; without, by the arms of their name, as changed by `arms`.
    Equals on a podium have the same `place`; with none, the order gives it.
    """

    name: str
    fallback: str
    caption: str
    fallen: bool = False
    face: str = ""
    outfit: Outfit = NO_OUTFIT
    place: int = 0
    arms: Arms | None = None


def finale_picture(
    title: str, placings: Sequence[Placing], *, verdict: str = "", ranked: bool = True, foe: Placing | None = None
) -> Picture:
    """Return a picture of the first six placings, with a `verdict` of up to about 55 characters along its foot.

    If `ranked`, they stand on a podium, best first. If not, as for a party or a draw, they stand side by side,
    under the `foe` that they fought, if there was one.
    """
    shown = tuple(placings[:MOST_PLACINGS])
    entries = "; ".join(f"{one.name}, {one.caption}" if one.caption else one.name for one in shown)
    if ranked:
        draw = Drawing("bot.render.pictures.podium", "podium", (title, shown, verdict))
        scene = tr("A podium, best first: {players}", players=entries)
    else:
        draw = Drawing("bot.render.pictures.podium", "line_up", (title, shown, verdict, foe))
        scene = (
            tr("Against {foe}: {players}", foe=foe.name, players=entries)
            if foe
            else tr("Side by side: {players}", players=entries)
        )
    return Picture("podium.png", f"{title}. {scene}. {verdict}".strip(), draw)
