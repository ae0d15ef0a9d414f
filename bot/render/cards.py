"""Messages and forms, as plain values that the chat puts into Discord's format."""

import gzip
from collections.abc import Sequence
from importlib import import_module

from msgspec import Struct

BLUE, GREY, GREEN, RED = 1, 2, 3, 4
MOTLEY = 0x8E44AD


class Button(Struct, frozen=True):
    """A button; its action is `verb` or `verb:argument`, or an https link."""

    action: str
    label: str
    style: int = GREY
    emoji: str | None = None
    disabled: bool = False


class Choice(Struct, frozen=True):
    """An option of a select. Its text is shown as it is, so it takes names unescaped."""

    value: str
    label: str
    description: str | None = None
    emoji: str | None = None
    chosen: bool = False


class Select(Struct, frozen=True):
    """A menu that fills a row. The chosen value reaches the action's handler.

    With `channel_types` in place of `choices`, Discord lists the server's channels of those types.
    """

    action: str
    placeholder: str
    choices: Sequence[Choice]
    disabled: bool = False
    channel_types: Sequence[int] = ()


Row = Sequence[Button] | Select


class Field(Struct, frozen=True):
    """A titled block of an embed."""

    name: str
    value: str
    inline: bool = False


class Drawing(Struct, frozen=True):
    """A call of a function that returns a PNG.

    The function is named, so that Pillow loads only in the process that draws. The arguments are pickled to it later,
    so they must be plain values that nothing changes.
    """

    module: str
    function: str
    arguments: tuple[object, ...]

    def __call__(self) -> bytes:
        png: bytes = getattr(import_module(self.module), self.function)(*self.arguments)
        return png


class Picture(Struct, frozen=True):
    """A PNG that is drawn only when it is about to be sent. One on `top` goes above the text."""

    name: str
    alt: str
    draw: Drawing
    top: bool = False


class File(Struct, frozen=True):
    """An attachment."""

    name: str
    data: bytes
    alt: str | None = None


class Card(Struct, frozen=True):
    """A message: plain content, then an embed if it has a title or text, then controls.

    The controls belong to prompt `number` of `session`. Only those in `pings` and `role_pings` are notified.
    `art` is the emoji whose card is the embed's thumbnail. The embed of `table` goes last, below any pictures; a
    title with nothing under it is then left out.
    """

    title: str = ""
    text: str = ""
    content: str = ""
    colour: int = MOTLEY
    fields: Sequence[Field] = ()
    footer: str = ""
    rows: Sequence[Row] = ()
    pictures: Sequence[Picture] = ()
    files: Sequence[File] = ()
    session: int = 0
    number: int = 0
    pings: Sequence[int] = ()
    role_pings: Sequence[int] = ()
    art: str = ""
    table: "Card | None" = None


class Input(Struct, frozen=True):
    """A line of a form, or a select when it has choices."""

    key: str
    label: str
    value: str = ""
    hint: str | None = None
    longest: int = 100
    choices: Sequence[Choice] = ()
    required: bool = True


class Form(Struct, frozen=True):
    """A modal of up to five inputs."""

    action: str
    title: str
    inputs: Sequence[Input]
    session: int = 0


LARGEST_UPLOAD = 8 * 2**20


def attached(name: str, data: bytes) -> File:
    return File(name, data) if len(data) <= LARGEST_UPLOAD else File(f"{name}.gz", gzip.compress(data))
