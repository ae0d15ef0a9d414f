"""What plugins may declare."""

import random

import pytest

from bot.chat.house import Plugin
from bot.chat.transport import custom_ids
from bot.client import PLUGINS, Jester, load
from bot.games.registry import RULESETS
from bot.settings import Settings


async def test_a_verb_that_two_plugins_claim_is_refused_by_name():
    async def join(house, click):
        await click.reply.send("Joined.")

    with pytest.raises(ValueError, match="Two plugins both claim 'join'"):
        Jester(Settings(), plugins=[*PLUGINS, Plugin(verbs={"join": join})])


async def test_a_verb_added_to_the_running_house_is_routed(world, hall, ada):
    await ada.slash(hall, "munchkin start")
    world.bot.house.handlers["rules"] = lambda _, click: click.reply.send("There are none.")
    assert "There are none." in (await ada.press(hall.board, "Rules")).text


def test_commit_hooks_keep_the_ids_that_pending_rows_are_stored_under():
    released = {
        "cogs.battle.gauntlet.record_run",
        "bot.sessions.league.commit_hook",
        "cogs.competition.league.commit_hook",
        "cogs.jester.remember",
    }
    assert released <= {hook for plugin in PLUGINS for hook in plugin.commit_hooks}


@pytest.mark.parametrize("feature", ["watch", "replay", "seasons", "daily", "cup", "competition", "follow"])
async def test_the_bot_plays_without_a_feature_and_shows_none_of_its_controls(world, hall, mod, feature, monkeypatch):
    """No other package imports it, which import-linter holds, so this is the bot with its package deleted."""
    left_out = load(f"cogs.{feature}.plugin")
    for ruleset in left_out.rulesets:
        monkeypatch.delitem(RULESETS, ruleset.rules)
    world.bot_options["plugins"] = [plugin for plugin in PLUGINS if plugin is not left_out]
    await world.restart()
    await mod.slash(hall, "duel challenge")
    await mod.press(hall.board, "Start")
    seen = [hall.board.snapshot(), (await mod.slash(hall, "play")).message]
    seen.append(await world.play_out(hall, random.Random(1)))
    assert "wins" in hall.finale.text
    await mod.slash(hall, "battle start", rules="gauntlet")
    seen.append(hall.board.snapshot())
    await mod.press(hall.board, "Start")
    await mod.confirm(hall, "game stop")
    seen.append(hall.finale)
    seen += [(await mod.slash(hall, one)).message for one in ("profile", "leaderboard", "settings show")]
    verbs = {custom_ids.parse(one["custom_id"]).verb for message in seen for one in message.controls}
    assert "rematch" in verbs
    assert verbs <= world.bot.house.handlers.keys()
