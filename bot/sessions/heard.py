"""The former home of `bot.content.line_history`."""

from bot.content.line_history import FORGOTTEN, Cursor, checksum, unpacked
from bot.content.line_history import LineHistory as Heard

__all__ = ["FORGOTTEN", "Cursor", "Heard", "checksum", "unpacked"]
