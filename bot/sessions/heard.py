"""The former home of `bot.sessions.line_history`."""

from bot.sessions.line_history import FORGOTTEN, Cursor, checksum, unpacked
from bot.sessions.line_history import LineHistory as Heard

__all__ = ["FORGOTTEN", "Cursor", "Heard", "checksum", "unpacked"]
