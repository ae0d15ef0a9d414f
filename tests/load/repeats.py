"""How much the Jester repeats himself: python -m tests.load.repeats [GAME [RULES]] [--seats N] [--servers N]

Each simulated server plays five games, with one seat moving at random and bots in the rest. For one ruleset this
lists each situation: its lines, its remarks a game, the chances a game that he passed over for want of a line, and
the fifth game's remarks that had been heard. With no game it gives one row a ruleset. The league is left out.
"""

import json
from collections import Counter
from dataclasses import dataclass, field

import click
import msgspec

from bot.content.shipped import content_of, lines_of, stock_options
from bot.games.autoplay import at_random, play_on
from bot.games.dice import Dice
from bot.games.registry import find_mode, listed_modes
from bot.render.look import look_of
from bot.render.story import narrator_of
from cogs.jester import cursors as remembering

GAMES = 5


@dataclass
class Tally:
    """Counts by situation, over all servers. `last` and `again` are of the last game alone."""

    said: Counter = field(default_factory=Counter)
    passed: Counter = field(default_factory=Counter)
    last: Counter = field(default_factory=Counter)
    again: Counter = field(default_factory=Counter)

    @property
    def share(self):
        return self.again.total() / max(self.last.total(), 1)


def played(mode, seed, seats, options):
    content, dice, picks = content_of(mode), Dice(seed, "seats"), []
    seating = mode.seating(content, options)
    for _ in range(seating.usual() if seats is None else min(max(seats, seating.limits()[0]), seating.limits()[1])):
        picks.append(seating.newcomer(picks, dice))
    options, order = seating.arrange(picks, dice)
    game = mode(seed, content, options, [pick for _, pick in order])
    while play_on(game, {0: at_random}, dice):
        pass
    return game


def count_silences(voice, passed):
    remark = voice.remark

    def counted(situations, words, *, key=False):
        line = remark(situations, words, key=key)
        passed[situations[-1]] += line is None
        return line

    voice.remark = counted


def measure(mode, servers, seats=None, options=None):
    tally, topic = Tally(), look_of(mode).topic
    for server in map(str, range(servers)):
        cursors, known = {}, set()
        for nth in range(1, GAMES + 1):
            game = played(mode, f"{server}/{nth}", seats, options or stock_options(mode))
            heard, cursors = remembering.begin(cursors, topic, server, {})
            narrator = narrator_of(game, [f"Player {seat + 1}" for seat in range(len(game.picks))], heard=heard)
            count_silences(narrator.cast.voice, tally.passed)
            said = remembering.remarks(narrator, game.drain())
            cursors |= remembering.end(cursors, topic, said)
            for situation, line in said:
                tally.said[situation] += 1
                tally.last[situation] += nth == GAMES
                tally.again[situation] += nth == GAMES and line in known
                known.add(line)
    return tally


@click.command(help=__doc__)
@click.argument("game", required=False)
@click.argument("rules", required=False)
@click.option("--seats", type=click.IntRange(0), help="The size of the table, kept within the ruleset's limits.")
@click.option("--servers", type=click.IntRange(1, 1000), default=20, show_default=True)
@click.option("--options", help='The set-up as JSON, such as {"per_bracket": 8}.')
def main(game, rules, seats, servers, options):
    for mode in [find_mode(game, rules)] if game else listed_modes():
        chosen = msgspec.convert(json.loads(options), mode.types.options) if options else None
        tally, games = measure(mode, servers, seats, chosen), servers * GAMES
        if game:
            click.echo(f"{'situation':<28}{'lines':>6}{'said':>7}{'passed':>8}{'heard':>7}")
            for name, lines in sorted(lines_of(look_of(mode).topic).items(), key=lambda one: -tally.said[one[0]]):
                counts = f"{tally.said[name] / games:>7.2f}{tally.passed[name] / games:>8.2f}"
                click.echo(f"{name:<28}{len(lines):>6}{counts}{tally.again[name] / servers:>7.2f}")
        click.echo(
            f"{mode.game} {mode.rules}: {tally.said.total() / games:.1f} remarks a game, "
            f"{tally.last.total() / servers:.1f} in the fifth, of which {tally.share:.1%} had been heard"
        )


if __name__ == "__main__":
    main()
