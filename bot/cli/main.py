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
from bot.errors import JesterError


class _Commands(click.Group):
    """Imports the plugins, which is most of the start-up, only for the commands that need them at once.

    `run` imports them itself, after it has set its signal handlers.
    """

    def _add_the_rest(self) -> None:
        from bot.cli.simulate import simulate
        from bot.client import PLUGINS

        for command in (doctor, copy_database, simulate, replay, *(one for plugin in PLUGINS for one in plugin.cli)):
            self.add_command(command)

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._add_the_rest()
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands:
            self._add_the_rest()
        return super().get_command(ctx, cmd_name)


@click.group(cls=_Commands, commands=[run, demo, backup], context_settings={"help_option_names": ["-h", "--help"]})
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
