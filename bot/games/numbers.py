"""Bounds on the numbers in content, which a record may bring with it."""

from typing import Annotated

from msgspec import Meta, Struct

Amount = Annotated[int, Meta(ge=0, le=9999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Word = Annotated[str, Meta(pattern=r"^[^\W\d_][\w '-]{0,31}\Z")]


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    """Content, options and picks: fixed for a game, and strict about misspelt keys."""
