"""`jester replay`."""

import json
from collections import deque
from itertools import chain
from pathlib import Path

import click

from bot.content import records
from bot.content.arguments import PATH, user_file
from bot.content.spelling import read_loosely
from bot.errors import InputError
from bot.games import record
from bot.games.game import AnyGame
from bot.render.story import narrator_of, transcript
from bot.sessions.notes import forfeit_note


@click.command()
@click.argument("file", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print one result a line instead of the log.")
def replay(file: Path, *, as_json: bool) -> None:
    """Play each record in FILE again."""
    with user_file(file, records.MOST_BYTES, "record file") as data:
        if not _replay_all(data, as_json=as_json):
            raise InputError(f"{file} holds no record.")


def _replay_all(data: bytes, *, as_json: bool) -> int:
    count = 0
    for count, value in enumerate(records.records_in(data), 1):
        try:
            game, names, moves = records.open_record(value)
            # A silent first pass finds an illegal move before anything is printed, and keeps no events.
            deque(record.replay(game, moves), maxlen=0)
            record.forfeit(game, read_loosely(value, record.Record))
        except InputError as error:
            raise InputError(f"Record {count}: {error}") from None
        if as_json:
            click.echo(json.dumps(_result(game, names), ensure_ascii=False))
            continue
        again = type(game)(game.seed, game.content, game.options, game.picks)
        narrator = narrator_of(again, names, whole=True)
        narrator.forfeited = game.forfeited
        notes = [forfeit_note(game, sorted(game.forfeited))] if game.forfeited else []
        for line in transcript(narrator, chain(record.replay(again, moves), notes)):
            click.echo(line)
        if not game.over:
            click.echo("\nThe record ends here, before the game did.")
    return count


def _result(game: AnyGame, names: list[str]) -> dict[str, object]:
    result = {"finished": game.over, **game.result(names)}
    if game.forfeited and not game.cooperative:
        result["winner"] = next(iter(game.verdict().winners), None)
    return result
