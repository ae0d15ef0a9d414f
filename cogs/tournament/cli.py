"""The tournament's flag for `jester simulate`, and `jester odds`."""

import json

import click

from bot.content.progress import counting
from bot.content.shapes import convert
from bot.content.shipped import content_of
from bot.games.dice import Dice
from bot.games.registry import Flag
from bot.games.tournament.classic import Classic
from bot.games.tournament.fighters import parse_fighter
from bot.games.tournament.match import chance, fight


def _sized(per_bracket: int) -> object:
    return convert({"per_bracket": per_bracket}, Classic.types.options)


PER_BRACKET = Flag(
    "--per-bracket", int, "A tournament's fighters in each bracket: a power of two, up to 4,096.", _sized
)


@click.command()
@click.argument("first")
@click.argument("second")
@click.option("--sample", type=click.IntRange(1, 10_000_000), help="Also play this many matches.")
@click.option("--json", "as_json", is_flag=True, help="Print the chances as JSON.")
def odds(first: str, second: str, sample: int | None, *, as_json: bool) -> None:
    """Give the chance that FIRST beats SECOND. Write a fighter as Halberd:5,5,5 (strength, reach, speed)."""
    content = content_of(Classic)
    ours, theirs = parse_fighter(content, first), parse_fighter(content, second)
    exact, sampled = chance(content, ours, theirs), None
    if sample:
        dice = Dice("odds", "play")
        sampled = sum(fight(content, ours, theirs, dice)[0] == 0 for _ in counting(sample)) / sample
    if as_json:
        click.echo(json.dumps({"exact": exact, "sampled": sampled}))
    elif sampled is None:
        click.echo(f"{first} beats {second} {exact:.2%} of the time.")
    else:
        click.echo(
            f"{first} beats {second} {exact:.2%} of the time, and in {sampled:.2%} of {sample:,} matches played."
        )
