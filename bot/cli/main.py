"""The `jester` command, and its one way of reporting a mistake."""

import io
import os
import sys

import click

from bot.cli.backup import backup
from bot.cli.copy_database import copy_database
from bot.cli.demo.command import demo
from bot.cli.doctor import doctor
from bot.cli.replay import replay
from bot.cli.run import run
from bot.cli.simulate import simulate
from bot.client import PLUGINS
from bot.errors import JesterError


@click.group(
    commands=[
        run,
        demo,
        doctor,
        backup,
        copy_database,
        simulate,
        replay,
        *(one for plugin in PLUGINS for one in plugin.cli),
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="jesterbot")
def jester() -> None:
    """Jester hosts games in Discord channels."""


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # Windows would write a pipe in a code page.
    try:
        return int(jester.main(prog_name="jester", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except (JesterError, click.ClickException) as error:
        text = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(f"jester: {' '.join(text.split())}", err=True)
        return error.exit_status if isinstance(error, JesterError) else 2
    except click.Abort:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
