"""One life of the bot. Each is forked from a process that has imported this, and so need not import the bot again."""

import gc
import multiprocessing
import os
import sys
import threading
from functools import partialmethod
from importlib import import_module
from pkgutil import walk_packages

import bot.render
from bot.cli.main import main
from bot.client import Jester
from bot.content.faces import kinds_by_emoji
from bot.content.shipped import content_of, lines_of
from bot.games.registry import listed_games, listed_modes
from bot.render.art.catalogue import catalogue

# What the bot would import and read from data/ when first needed. None of it depends on the database or on Discord.
renderers = [module.name for module in walk_packages(bot.render.__path__, "bot.render.")]
for name in ("charset_normalizer", "networkx", *renderers):
    if not name.endswith("__main__"):
        import_module(name)
for mode in listed_modes():
    content_of(mode)
for game in listed_games():
    lines_of(game)
kinds_by_emoji()
catalogue()
gc.freeze()


def _end_with_the_driver():
    multiprocessing.parent_process().join()
    os._exit(1)


def run(folder, environment):
    """Be `jester run`, without the waits for Discord's global rate and for more servers to be announced."""
    threading.Thread(target=_end_with_the_driver, daemon=True).start()
    os.chdir(folder)  # This keeps a developer's own .env out of reach.
    log = os.open("jester.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log, stream.fileno())
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "JESTER_"))]:
        del os.environ[name]
    os.environ.update(environment)
    Jester.__init__ = partialmethod(Jester.__init__, calls_per_second=1e9, guild_ready_timeout=0.02)
    sys.argv = ["jester", "run"]
    sys.exit(main())
