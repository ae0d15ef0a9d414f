"""Emoji that Discord will not take on a control. One of them fails a whole message, so it is sent again without."""

import logging
from collections.abc import Iterator
from typing import Any

import discord

_refused: set[str] = set()
log = logging.getLogger(__name__)


def is_refused(emoji: str) -> bool:
    return emoji in _refused


def _controls(value: object, path: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each button and option that has an emoji, with the path by which Discord's errors name that emoji."""
    if isinstance(value, dict) and "emoji" in value:
        yield f"{path}emoji", value
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _controls(part, f"{path}{key}.")


def remove_from(body: dict[str, Any] | None, error: Exception) -> bool:
    """Remove the emoji that an error names from a request's body, or all if it names none. True if any was removed."""
    if not (isinstance(error, discord.HTTPException) and error.status == 400 and "emoji" in error.text.lower()):
        return False
    controls = dict(_controls(body))
    named = [control for path, control in controls.items() if f"In {path}" in error.text]
    for control in named or controls.values():
        emoji = control.pop("emoji")
        control["label"] = control["label"] or emoji["name"]
        if named and "id" not in emoji and not is_refused(emoji["name"]):  # A server's own may become usable again.
            log.warning("Discord does not take %a as an emoji, so controls go without it", emoji["name"])
            _refused.add(emoji["name"])
    return bool(controls)
