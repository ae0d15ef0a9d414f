"""`jester replay`."""

import json
from collections import deque
from pathlib import Path

import click

from bot.cli.files import PATH, user_file
from bot.content import records
from bot.errors import InputError
from bot.games import record
from bot.render.story import narrator_of, transcript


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
        except InputError as error:
            raise InputError(f"Record {count}: {error}") from None
        finished = game.prompt() is None
        if as_json:
            click.echo(json.dumps({"finished": finished, **game.result(names)}, ensure_ascii=False))
            continue
        game = type(game)(game.seed, game.content, game.options, game.picks)
        for line in transcript(narrator_of(game, names, whole=True), record.replay(game, moves)):
            click.echo(line)
        if not finished:
            click.echo("\nThe record ends here, before the game did.")
    return count
