"""The names inside a session's options, which are stored apart so that their author can be erased."""

from collections.abc import Callable
from typing import Any

import msgspec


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
