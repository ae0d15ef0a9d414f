"""The names inside a session's options, which are stored apart so that their author can be erased."""

import itertools
from collections.abc import Callable, Collection
from typing import Any

import msgspec

NOBODY = 0
"""The author of a name that no member typed."""


def map_names(data: Any, change: Callable[[Any], object]) -> Any:
    """Copy plain data with every value under a `name` key changed. A name that was left out stays so."""
    if isinstance(data, dict):
        return {
            key: change(value) if key == "name" and value is not None else map_names(value, change)
            for key, value in data.items()
        }
    if isinstance(data, list | tuple):
        return [map_names(item, change) for item in data]
    return data


def names_in(options: object) -> list[str]:
    found: list[str] = []
    map_names(msgspec.to_builtins(options), found.append)
    return found


def untitled(options: Any) -> Any:
    """Copy options without the name that a host gave to the session itself, if they have one."""
    return msgspec.structs.replace(options, name=None) if "name" in options.__struct_fields__ else options


def replacement_name(taken: Collection[str]) -> str:
    """Return a name to replace one whose author has been erased."""
    return next(name for nth in itertools.count(1) if (name := f"Nameless {nth}") not in taken)
