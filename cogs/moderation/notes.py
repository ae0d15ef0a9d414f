"""The former home of the note of a kick."""

from bot.sessions.notes import Kicked

__all__ = ["Kicked"]
