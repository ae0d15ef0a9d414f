"""`jester simulate`."""

import json
import secrets
import statistics
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import click

from bot.client import PLUGINS
from bot.content.progress import counting
from bot.content.shipped import bot_names, content_of, stock_options
from bot.errors import InputError, quoted
from bot.games.autoplay import Policy, deal, play_on, policy_named
from bot.games.dice import Dice
from bot.games.game import AnyGame, Event, Mode
from bot.games.registry import find_mode
from bot.render.story import narrator_of, transcript

MOST_GAMES = 10_000_000
FLAGS = {flag: ruleset.rules for plugin in PLUGINS for ruleset in plugin.rulesets for flag in ruleset.flags}


@click.command(params=[click.Option([flag.name], type=flag.type, help=flag.help) for flag in FLAGS])
@click.argument("game")
@click.option("--rules", help="The ruleset; the default is classic.")
@click.option("--seed", help="Any text. The same seed gives the same games.")
@click.option("--players", help="Each player's class or champion, such as Rogue,Wizard.")
@click.option("--games", type=click.IntRange(1, MOST_GAMES), help="Play this many, and print a summary.")
@click.option("--policy", "policies", multiple=True, metavar="SEAT=HOW", help="Such as 1=random or 1=repeat:pass.")
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
def simulate(
    game: str, rules: str | None, seed: str | None, players: str | None, games: int | None, policies: tuple[str, ...],
    *, as_json: bool, **given: Any,
) -> None:  # fmt: skip
    """Let bots play GAME, and print its log."""
    mode = find_mode(game, rules)
    content, options = content_of(mode), _options(mode, given)
    seed = secrets.token_hex(4) if seed is None else seed
    lineup = [name for name in (players or "").split(",") if name.strip()]

    def dealt(nth: int) -> AnyGame:
        return deal(mode, f"{seed}/{nth}" if nth else seed, content, options, lineup)

    first = dealt(0)
    habits = _policies(mode, policies, len(first.picks))
    if games is None and not as_json:
        seating, spare = mode.seating(content, options), Dice(seed, "names").shuffled(bot_names())
        names = [seating.bot_name(pick) or spare.pop() for pick in first.picks]
        click.echo(f"Seed: {seed}")
        for line in transcript(narrator_of(first, names, whole=True), _events(first, habits)):
            sys.stdout.write(line + "\n")
        return
    summary = _summary(dealt, games or 1, habits)
    click.echo(json.dumps(summary) if as_json else _worded(summary))


def _options(mode: Mode, given: Mapping[str, Any]) -> Any:
    values = {flag: given[flag.name.removeprefix("--").replace("-", "_")] for flag in FLAGS}
    flags = [flag for flag in FLAGS if values[flag] not in (None, "")]
    for flag in flags:
        if FLAGS[flag] is not mode:
            raise InputError(f"{flag.name} does not apply to {mode.game} under {mode.rules} rules.")
    if len(flags) > 1:
        raise InputError(f"Give either {flags[0].name} or {flags[1].name}, not both.")
    return flags[0].options(values[flags[0]]) if flags else stock_options(mode)


def _policies(mode: Mode, given: Iterable[str], seats: int) -> dict[int, Policy]:
    habits = {}
    for one in given:
        seat, _, name = one.partition("=")
        if seat.strip() not in map(str, range(seats)):
            raise InputError(
                f"--policy {quoted(one)} must start with a seat from 0 to {max(seats - 1, 0)}, as in 0=random."
            )
        habits[int(seat)] = policy_named(mode, name)
    return habits


def _events(game: AnyGame, habits: Mapping[int, Policy]) -> Iterator[Event]:
    dice = Dice(game.seed, "policy")
    yield from game.drain()
    while play_on(game, habits, dice):
        yield from game.drain()


def _summary(dealt: Callable[[int], AnyGame], games: int, habits: Mapping[int, Policy]) -> dict[str, Any]:
    wins: Counter[str] = Counter()
    seat_wins: Counter[int] = Counter()
    rounds, draws, capped = [], 0, 0
    for nth in counting(games):
        game = dealt(nth)
        dice = Dice(game.seed, "policy")
        while play_on(game, habits, dice):
            game.events.clear()
        outcome = game.outcome()
        rounds.append(outcome.rounds)
        capped += outcome.capped
        seat_wins.update(outcome.winners)
        if outcome.victor is None:
            draws += 1
        else:
            wins[outcome.victor] += 1
    return {
        "games": games,
        "wins": dict(wins.most_common()),
        "seat_wins": [seat_wins[seat] for seat in range(len(game.picks))],
        "draws": draws,
        "capped": capped,
        "median_rounds": statistics.median_low(rounds),
    }


def _worded(summary: dict[str, Any]) -> str:
    games = summary["games"]
    firsts = [*summary["wins"].items(), ("Nobody", summary["draws"])]
    lines = [f"{games:,} games, with a median of {summary['median_rounds']} rounds. First place:"]
    lines += [f"  {name:<24}{count / games:>7.1%}" for name, count in firsts if count]
    if summary["capped"]:
        lines.append(f"Reached the round limit: {summary['capped'] / games:.1%}")
    if summary["seat_wins"]:
        lines.append("By seat: " + ", ".join(f"{count / games:.1%}" for count in summary["seat_wins"]))
    return "\n".join(lines)
