"""One life of the bot. Each is forked from a process that has imported this, and so need not import the bot again."""

import gc
import multiprocessing
import os
import threading
from functools import partialmethod
from importlib import import_module
from pkgutil import walk_packages

from msgspec.structs import replace

import bot.render
from bot.child_process import ChildProcess
from bot.client import Jester
from bot.content.faces import kinds_by_emoji
from bot.content.shipped import content_of, lines_of
from bot.games.registry import listed_games, listed_modes
from bot.render.art.catalogue import catalogue
from bot.sessions import check_in, policy
from cogs.follow import mirror_loop
from cogs.league.scoring import allowances
from cogs.progress import renown
from tests.harness.forks import be_jester
from tests.harness.process import without_settings

# What the bot would import and read from data/ when first needed. None of it depends on the database or on Discord.
renderers = [module.name for module in walk_packages(bot.render.__path__, "bot.render.")]
for name in ("charset_normalizer", "networkx", *renderers):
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


def _hasten():
    """Make check-in a matter of seconds, and let a mirror keep up with games that have no pauses."""
    check_in.OPENS_SECONDS, check_in.SHORTEST_SECONDS, check_in.OVERDUE_SECONDS = 4, 2, 0.5
    policy.LAST_CALL_SECONDS = 0.2
    mirror_loop.EDIT_SECONDS, mirror_loop.CHAPTER_SECONDS = 0.1, 0.05


def run(folder, environment, brief):
    """Be `jester run`, without the waits for Discord's global rate and for more servers to be announced."""
    threading.Thread(target=_end_with_the_driver, daemon=True).start()
    Jester.__init__ = partialmethod(Jester.__init__, calls_per_second=1e9, guild_ready_timeout=0.02)
    if brief:  # It would be over before the process that draws had started.
        ChildProcess.call = lambda _, work: work()
    _hasten()
    # A daily cap would hide a game that is counted twice, or never.
    allowances.LIMITS[allowances.COMPETITIONS] = 10**6
    uncapped = replace(renown.rules(), daily_cap=10**6)
    renown.rules = lambda: uncapped
    be_jester(["run"], folder, without_settings() | environment, "jester.log")
