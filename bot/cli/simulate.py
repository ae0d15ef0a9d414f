"""`jester simulate`."""

import json
import secrets
import statistics
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict

from bot.cli.progress import counting
from bot.content.battle import setup as setups
from bot.content.munchkin import deck as decks
from bot.content.shapes import convert
from bot.content.shipped import bot_names, content_of, stock_options
from bot.content.text import read_file
from bot.errors import InputError, one_of, quoted
from bot.games.autoplay import Policy, deal, play_on, policy_named
from bot.games.dice import Dice
from bot.games.game import AnyGame, Event, Mode
from bot.games.registry import find_mode
from bot.render.story import narrator_of, transcript

MOST_GAMES = 10_000_000


@click.command()
@click.argument("game")
@click.option("--rules", help="The ruleset; the default is classic.")
@click.option("--seed", help="Any text. The same seed gives the same games.")
@click.option("--players", help="Each player's class or champion, such as Rogue,Wizard.")
@click.option("--deck", type=click.Path(path_type=Path), help="A Munchkin deck file.")
@click.option("--per-bracket", type=int, help="A tournament's fighters in each bracket: a power of two, up to 4,096.")
@click.option("--file", type=click.Path(path_type=Path), help="A battle set-up file.")
@click.option("--setup", help="A ready-made battle set-up: default or hard.")
@click.option("--games", type=click.IntRange(1, MOST_GAMES), help="Play this many, and print a summary.")
@click.option("--policy", "policies", multiple=True, metavar="SEAT=HOW", help="Such as 1=random or 1=repeat:pass.")
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
def simulate(
    game: str, rules: str | None, seed: str | None, players: str | None, games: int | None, policies: tuple[str, ...],
    *, as_json: bool, **given: Any,
) -> None:  # fmt: skip
    """Let bots play GAME, and print its record."""
    mode = find_mode(game, rules)
    content, options = content_of(mode), _options(mode, **given)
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


def _options(mode: Mode, deck: Path | None, per_bracket: int | None, file: Path | None, setup: str | None) -> Any:
    options: dict[str, object] = {}
    if file and setup:
        raise InputError("Give either --file or --setup, not both.")
    if file:
        _require(mode, "enemies", "--file")
        options |= asdict(setups.read_setup(read_file(file, setups.MOST_BYTES, "set-up file"), content_of(mode).combat))
    if setup:
        _require(mode, "enemies", "--setup")
        presets = content_of(mode).presets
        options |= asdict(presets[one_of(presets, setup, "a set-up")])
    if deck:
        _require(mode, "deck", "--deck")
        options["deck"] = decks.read_deck(read_file(deck, decks.MOST_BYTES, "deck file"), content_of(mode))
    if per_bracket is not None:
        _require(mode, "per_bracket", "--per-bracket")
        options["per_bracket"] = per_bracket
    return convert(options, mode.types.options) if options else stock_options(mode)


def _require(mode: Mode, option: str, flag: str) -> None:
    if option not in mode.types.options.__struct_fields__:
        raise InputError(f"{flag} does not apply to {mode.game} under {mode.rules} rules.")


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
    firsts = [*summary["wins"].items(), *[("Nobody", summary["draws"])] * bool(summary["draws"])]
    lines = [f"{games:,} games, with a median of {summary['median_rounds']} rounds. First place:"]
    lines += [f"  {name:<24}{count / games:>7.1%}" for name, count in firsts]
    if summary["capped"]:
        lines.append(f"Reached the round limit: {summary['capped'] / games:.1%}")
    if summary["seat_wins"]:
        lines.append("By seat: " + ", ".join(f"{count / games:.1%}" for count in summary["seat_wins"]))
    return "\n".join(lines)
