"""The names inside a session's options, which are stored apart so that their author can be erased."""

import itertools
from collections.abc import Callable, Collection
from typing import Any

import msgspec

NOBODY = 0
"""The author of a name that no member typed."""


def relabel(data: Any, change: Callable[[Any], object]) -> Any:
    """Copy plain data with every value under a `name` key changed."""
    if isinstance(data, dict):
        return {key: change(value) if key == "name" else relabel(value, change) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [relabel(item, change) for item in data]
    return data


def labels_in(options: object) -> list[str]:
    found: list[str] = []
    relabel(msgspec.to_builtins(options), found.append)
    return found


def stand_in(taken: Collection[str]) -> str:
    """Give a name for a label whose author has been erased."""
    return next(name for nth in itertools.count(1) if (name := f"Nameless {nth}") not in taken)
