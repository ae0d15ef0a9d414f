"""Measure the chances on games that no model was fitted on: python -m tests.chances.calibrate [TABLE ...]

It prints the rows of the tables in docs/chances.md, and fails if a target is missed.
"""

import gc
import time
from statistics import fmean
from typing import NamedTuple

import click

from bot.content.chances import chances_of, winning_side
from tests.chances.tables import TABLES, prompts

FEWEST_FORECASTS, WIDEST_GAP, MOST_MS = 200, 5, 50


class Forecast(NamedTuple):
    chances: list
    leader: list
    ms: float


def leader_wins(standing):
    """Share the whole chance among the sides that lead."""
    return [(one == max(standing)) / standing.count(max(standing)) for one in standing]


def brier(chances, winner):
    return sum((chance - (side == winner)) ** 2 for side, chance in enumerate(chances))


def forecasts(name, numbers):
    """Yield forecasts from games that somebody won, each with the winning side."""
    table = TABLES[name]
    for nth in numbers:
        game, made = table.deal(f"unseen {name} {nth}"), []
        game.prepare()
        gc.freeze()  # Otherwise a collection of all the forecasts so far is timed as part of one.
        for _ in prompts(game, table.measured_percent):
            began = time.process_time()
            chances = chances_of(game)
            ms = 1000 * (time.process_time() - began)
            made.append(Forecast(chances, leader_wins(table.standing(game.view(None))), ms))
        if (winner := winning_side(game)) is not None:
            yield from ((forecast, winner) for forecast in made)


def gaps(made):
    """Give, for each tenth with enough forecasts, the points by which what happened was above what was forecast."""
    tenths = [[] for _ in range(10)]
    for forecast, winner in made:
        for side, chance in enumerate(forecast.chances):
            tenths[min(int(chance * 10), 9)].append((side == winner) - chance)
    return [100 * fmean(errors) if len(errors) >= FEWEST_FORECASTS else None for errors in tenths]


def row(*cells):
    return f"| {' | '.join(cells)} |"


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
@click.option("--games", default=2000, type=click.IntRange(10), help="Games at each table.")
@click.option("--first", default=0, type=click.IntRange(0), help="The first game's number, for a fresh set of games.")
def main(tables, games, first):
    missed = []
    for name in tables or TABLES:
        made = list(forecasts(name, range(first, first + games)))
        ours = fmean(brier(one.chances, winner) for one, winner in made)
        even = fmean(1 - 1 / len(one.chances) for one, _ in made)
        leader = fmean(brier(one.leader, winner) for one, winner in made)
        times, tenths = [one.ms for one, _ in made], gaps(made)
        scores = (f"{score:.3f}" for score in (ours, even, leader))
        click.echo(row(f"`{name}`", f"{len(made):,}", *scores, f"{fmean(times):.1f}", f"{max(times):.0f}"))
        click.echo(row(f"`{name}`", *("–" if gap is None else f"{gap:+.1f}" for gap in tenths)))
        if ours >= min(even, leader) or max(times) >= MOST_MS or any(abs(gap or 0) > WIDEST_GAP for gap in tenths):
            missed.append(name)
    if missed:
        raise click.ClickException(f"A target is missed by {', '.join(missed)}.")


if __name__ == "__main__":
    main()
