"""Keeps an embed's description within the markdown that clients will draw. They cut off the rest without a sign."""

import re

from bot.render.text import escape

MOST_PIECES = 96
# Each alternative begins with a plain character, which lets the search skip the words between.
_MARK = re.compile(r"\\.|`[^`\n]*`|\*\*?|~~|__|\n(?:-#|#+|>|-) |<[t@#][^>\n]*>")
_HALVES = {"\\": 0, "*": 1, "~": 1, "_": 1, "`": 2, "\n": 2, "<": 2}
"""How many halves of a piece a mark is, by its first character. Bold, for one, takes two marks."""
_STYLING = re.compile(r"(\\.)|`([^`\n]*)`|\*|~~|__")


def pieces(text: str) -> int:
    """Count the styled spans, headings, quotes, mentions and times in a text."""
    return sum(_HALVES[mark[0]] for mark in _MARK.findall(f"\n{text}")) // 2


def drawable(text: str) -> str:
    """Take the styling off a text's last lines, as far as is needed for all its words to be shown."""
    lines, excess = text.split("\n"), pieces(text) - MOST_PIECES
    for nth in reversed(range(len(lines))):
        if excess <= 0:
            break
        bare = _STYLING.sub(lambda found: found[1] or escape(found[2] or ""), lines[nth])
        lines[nth], excess = bare, excess - pieces(lines[nth]) + pieces(bare)
    return "\n".join(lines)
