"""Set the chances against plain roll-outs: python -m tests.chances.roll_outs [TABLE ...]

Roll-outs get 50 ms a position, and finish the one that they have begun. They are dealt all secrets afresh.
"""

import random
import time
from statistics import fmean, median, stdev

import click

from bot.content.chances import chances_of, sides_of, winning_side
from bot.games.autoplay import play_on
from tests.chances.calibrate import MOST_MS, brier, row
from tests.chances.tables import TABLES, prompts, reseeded
from tests.games.secrets import scrambler_of


def rolled_out(game):
    """Give each side's share of the wins, counting one more that all of them share, and the number of roll-outs."""
    sides, scramble, runs = len(sides_of(game)), scrambler_of(type(game)), 0
    wins, stop = [1 / sides] * sides, time.process_time() + MOST_MS / 1000
    while time.process_time() < stop:
        runs += 1
        twin = reseeded(game, f"{game.seed} roll-out {runs}")
        if scramble:
            scramble(twin, None, random.Random(twin.seed))
        while play_on(twin, {}, twin.dice):
            twin.events.clear()
        if (winner := winning_side(twin)) is not None:
            wins[winner] += 1
    return [one / sum(wins) for one in wins], runs


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
@click.option("--games", default=200, type=click.IntRange(10), help="Games at each table; each gives one position.")
def main(tables, games):
    for name in tables or TABLES:
        ours, theirs, runs = [], [], []
        for nth in range(games):
            game = TABLES[name].deal(f"unseen {name} {nth}")
            positions = [game.save() for _ in prompts(game)]
            if (winner := winning_side(game)) is None:
                continue
            game.restore(game.dice.pick(positions))
            chances, count = rolled_out(game)
            ours.append(brier(chances_of(game), winner))
            theirs.append(brier(chances, winner))
            runs.append(count)
        error = stdev(one - other for one, other in zip(ours, theirs, strict=True)) / len(ours) ** 0.5
        scores = (f"{score:.3f}" for score in (fmean(ours), fmean(theirs), error))
        click.echo(row(f"`{name}`", *scores, f"{median(runs):.0f}"))


if __name__ == "__main__":
    main()
