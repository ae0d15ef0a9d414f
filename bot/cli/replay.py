"""`jester replay`."""

import json
from collections import deque
from pathlib import Path

import click

from bot.content import records
from bot.content.text import read_file
from bot.errors import InputError
from bot.games import record
from bot.render.story import narrator_of, transcript


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one result a line instead of the log.")
def replay(file: Path, *, as_json: bool) -> None:
    """Play each record in FILE again."""
    count = 0
    for count, value in enumerate(records.records_in(read_file(file, records.MOST_BYTES, "record file")), 1):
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
    if not count:
        raise InputError(f"{file} holds no record.")
