"""A pending commit hook is stored under its id, so the ids of a release must outlast every move of the code."""

from bot.client import PLUGINS


def test_the_commit_hooks_keep_the_ids_that_release_554f004_stored():
    assert {name for plugin in PLUGINS for name in plugin.commit_hooks} >= {
        "bot.sessions.league.commit_hook",
        "cogs.battle.gauntlet.record_run",
        "cogs.competition.league.commit_hook",
        "cogs.jester.remember",
    }
