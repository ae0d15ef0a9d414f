"""`jester odds`."""

import json

import click

from bot.cli.progress import counting
from bot.content.shipped import content_of
from bot.games.dice import Dice
from bot.games.tournament.classic import Classic
from bot.games.tournament.fighters import parse_fighter
from bot.games.tournament.match import chance, fight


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
    else:
        played = "" if sampled is None else f", and in {sampled:.2%} of {sample:,} matches played"
        click.echo(f"{first} beats {second} {exact:.2%} of the time{played}.")
