"""Markdown: keeping users' text out of it, taking it off again, and a few small figures."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from bot.language import ENGLISH, babel_locale, language, trc, trn
from bot.render.cards import Field

INDENT = "\u2003\u2002"
_LOOSE_ENDS = " \u200d*_~`|([{<\"'“‘«,.:;/\\&@#-"
"""What would dangle before an ellipsis."""
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@]|[:.](?=\S)|(?<=\S)/|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.")
_OURS = re.compile(r"\\(.)|^(?:>|-#) |[*`]|~~|[\u2068\u2069]", re.MULTILINE)


@lru_cache(maxsize=2048)  # The same names and titles come on every board.
def escape(text: str) -> str:
    """Make one line of a user's text show as typed: no mention, link or format, and no effect on what follows."""
    escaped = _MARKUP.sub(r"\\\g<0>", text)
    if not text.isascii() and any(unicodedata.bidirectional(one) in ("R", "AL") for one in text):
        return f"\u2068{escaped}\u2069"
    return escaped


def plain(markdown: str) -> str:
    """Take our own formatting and escapes off a text, for a file or a terminal."""
    return _OURS.sub(lambda found: found[1] or "", markdown)


def length(text: str) -> int:
    """Count in UTF-16 units, the stricter of the two ways that Discord may count."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, most: int) -> str:
    """Shorten unescaped text for a label."""
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


@lru_cache(maxsize=1024)
def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if letter > "\u22ff":
        return 18 if unicodedata.category(letter)[0] == "S" or letter > "\uffff" else 14
    if letter in " ijlI.,:;!'|·":
        return 4
    return 13 if letter in "mwMW%…→" else 9.5 if letter.isupper() else 8


def width_of(text: str) -> float:
    """Estimate the px that unescaped text takes in an embed, erring on the wide side."""
    return sum(map(_letter_width, text))


def shorten(text: str, width: float) -> str:
    """Cut unescaped text to a width in px."""
    if width_of(text) <= width:
        return text
    room = width - width_of("…")
    kept = sum(used <= room for used in accumulate(map(_letter_width, text)))
    return (text[:kept].rstrip(_LOOSE_ENDS) or text[:1]) + "…"


def short_names(names: Sequence[str], width: float) -> list[str]:
    """Return unescaped names escaped and cut to a width in px, still distinct. A phone's line has 270 px."""
    return [*_short_names(tuple(names), width)]


@lru_cache(maxsize=2048)  # Each line of each board asks again for the same table's names.
def _short_names(names: tuple[str, ...], width: float) -> tuple[str, ...]:
    short = [shorten(name, width) for name in names]
    # Names that begin alike keep their endings, and those that end alike too are numbered by seat.
    for endings in ([name[-2:].strip() for name in names], [str(seat + 1) for seat in range(len(names))]):
        uses = Counter(short)
        for seat, (name, ending) in enumerate(zip(names, endings, strict=True)):
            if uses[short[seat]] > 1 and short[seat] != name:
                short[seat] = shorten(name, width - width_of(ending)) + ending
    return tuple(map(escape, short))


def _and_more(count: int) -> str:
    return trn("…and {count} more", "…and {count} more", count)


def lines_within(lines: Sequence[str], most: int) -> str:
    """Join as many lines as fit, and count the rest."""
    room = most - max(20, length(_and_more(len(lines))) + 1)
    used = 0
    for nth, line in enumerate(lines):
        used += length(line) + 1
        if used > room:
            return "\n".join([*lines[:nth], _and_more(len(lines) - nth)])
    return "\n".join(lines)


def fields_of(name: str, lines: Sequence[str]) -> list[Field]:
    """Put lines under a heading, in as many fields as they need."""
    values = [""]
    for line in lines:
        if length(values[-1]) + length(line) >= 1024:
            values.append("")
        values[-1] += f"{line}\n"
    return [Field("\u200b" if nth else name, value.rstrip()) for nth, value in enumerate(values)]


def applicable(*items: tuple[object, str]) -> list[str]:
    """Return the text of each (condition, text) pair whose condition holds."""
    return [text for condition, text in items if condition]


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """Join items as the language does. The joiner is "and" or "or"."""
    *others, last = [*items] or [""]
    if others and language() != ENGLISH:
        from babel.lists import format_list

        return format_list([*others, last], "or" if joiner == "or" else "standard", babel_locale())
    return f"{', '.join(others)} {joiner} {last}" if others else last


def ordinal(number: int) -> str:
    if language() != ENGLISH:
        # Translators: a place in a ranking, in figures. One form serves every number, such as "{number}." for "3.".
        return trc("ordinal", "{number}th", number=number)
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def per_cent(chance: float) -> str:
    """Write a chance. Only a certainty is 0% or 100%."""
    whole = round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
    if language() == ENGLISH:
        return f"{whole}%"
    from babel.numbers import format_percent

    return format_percent(whole / 100, locale=babel_locale())


def place(number: int) -> str:
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(number) or f"**{ordinal(number)}**"


def scored_place(number: int, score: int) -> str:
    """Return a place on a table of scores, where a medal needs a score above zero."""
    return place(number) if score > 0 else f"**{ordinal(number)}**"


def bar(value: int, most: int, width: int = 10) -> str:
    """Draw a gauge to the nearest cell. It is empty only at zero."""
    full = min(max(round(value * width / most), 1), width) if value > 0 else 0
    return "▰" * full + "▱" * (width - full)


def countdown(deadline: float) -> str:
    return f"<t:{round(deadline)}:R>"


def duration(seconds: float) -> str:
    """Write a length of time in the largest unit that divides it."""
    units = (("day", 86_400), ("hour", 3600), ("minute", 60))
    unit, size = next(((unit, size) for unit, size in units if seconds % size == 0), ("second", 1))
    count = seconds / size
    if language() == ENGLISH:
        return f"{count:,g} {unit}" if count == 1 else f"{count:,g} {unit}s"
    from babel.units import format_unit

    return format_unit(int(count) if count.is_integer() else count, f"duration-{unit}", locale=babel_locale())
