"""What the Jester's writers need to know: each topic's situations, and which of them every language must have."""

from collections.abc import Iterator
from statistics import median

from bot.content.lines import placeholders
from bot.content.shipped import lines_in, lines_of, read, unspoken
from bot.paths import DATA

LEAST_LINES = 3
COMMON_FROM = 8
"""English has more lines for what arises more often. With this many, or its topic's median, it is common."""
WHOLE_TOPICS = ("tournament", "recap", "season")
"""The show's commentary is part of its rules, and these cards have a place for a remark."""


def topics() -> list[str]:
    return sorted({path.stem.partition("-")[0] for path in (DATA / "jester").glob("*.toml")})


def required(topic: str) -> list[str]:
    """List the situations for which a language needs `LEAST_LINES` lines."""
    cards = read("jester/backstab-cards.toml", dict[str, list[str]]) if topic == "backstab" else {}
    sizes = {name: len(lines) for name, lines in lines_of(topic).items() if name not in (*unspoken(topic), *cards)}
    common = 0 if topic in WHOLE_TOPICS else min(COMMON_FROM, median(sizes.values()))
    return [name for name, size in sizes.items() if size >= common]


def listing(code: str, topic: str) -> Iterator[str]:
    """Describe each situation on a line: whether it is required, its lines so far, its placeholders and an example."""
    written, needed = lines_in(code, topic), required(topic)
    yield f"data/languages/{code}/jester/{topic}.toml"
    for situation, lines in lines_of(topic).items():
        need = "required" if situation in needed else "optional"
        names = " ".join(f"{{{name}}}" for name in placeholders(topic, situation)) or "no placeholders"
        yield f"  {situation} | {need} | {len(written.get(situation, ()))} written | {names} | {lines[0]}"
