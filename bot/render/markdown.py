"""Keeps an embed's description within the markdown that clients will draw. They cut off the rest without a sign."""

import re

from bot.render.text import escape

MOST_PIECES = 96
_PIECE = re.compile(r"\\.|(`[^`\n]*`)|(\*\*?|~~|__)|(^(?:-#|#+|>|-) |<[t@#][^>\n]*>)", re.MULTILINE)
_STYLING = re.compile(r"(\\.)|`([^`\n]*)`|\*|~~|__")


def pieces(text: str) -> int:
    """Count the styled spans, headings, quotes, mentions and times in a text."""
    return sum(1 if paired else 2 if code or single else 0 for code, paired, single in _PIECE.findall(text)) // 2


def drawable(text: str) -> str:
    """Take the styling off a text's last lines, as far as is needed for all its words to be shown."""
    lines, excess = text.split("\n"), pieces(text) - MOST_PIECES
    for nth in reversed(range(len(lines))):
        if excess <= 0:
            break
        bare = _STYLING.sub(lambda found: found[1] or escape(found[2] or ""), lines[nth])
        lines[nth], excess = bare, excess - pieces(lines[nth]) + pieces(bare)
    return "\n".join(lines)
