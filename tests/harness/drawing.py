"""Draws the bot's pictures in this process, where patches reach them."""

import pickle

from msgspec import Struct
from msgspec.structs import astuple

from bot.language import language
from bot.render.cards import Drawing

LONG_TEXT = 20
_pngs = {}


def draw(drawing):
    """Draw a picture from what the child process would be sent."""
    return _copy(drawing)()


def draw_or_reuse(drawing):
    """Return an earlier picture of the same layout if there is one: its names and numbers may differ."""
    drawing = _copy(drawing)
    # The method is in the key because some tests replace it.
    key = Drawing.__call__, language(), drawing.module, drawing.function, _layout(drawing.arguments)
    if key not in _pngs:
        _pngs[key] = drawing()
    return _pngs[key]


def _copy(drawing):
    return pickle.loads(pickle.dumps(drawing))


def _layout(value):
    """Reduce arguments to how many parts they have, and which of those are empty, long or not ASCII."""
    if isinstance(value, Struct):
        return _layout(astuple(value))
    if isinstance(value, tuple | list):
        return tuple(map(_layout, value))
    if isinstance(value, str):
        return bool(value), len(value) > LONG_TEXT, value.isascii()
    return bool(value) if value is None or isinstance(value, int | float) else repr(value)
