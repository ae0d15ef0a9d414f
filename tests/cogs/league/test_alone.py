"""The league and the Gauntlet in a bot that is run without seasons or the daily run."""

import pytest

from bot.client import PLUGINS
from cogs.daily.plugin import PLUGIN as DAILY
from cogs.seasons.plugin import PLUGIN as SEASONS


@pytest.fixture(autouse=True)
async def left_out(world):
    world.bot_options["plugins"] = [one for one in PLUGINS if one is not DAILY and one is not SEASONS]
    await world.restart()


async def test_the_league_offers_and_promises_nothing_of_theirs(world, hall, ada):
    moderator = world.moderator()
    refusal = (await moderator.slash(hall, "settings league", daily=True)).private
    assert "without the feature that the daily option sets" in refusal
    saved = (await moderator.slash(hall, "settings league", channel=hall, zone="Europe/Paris")).private
    assert "Paris" in saved
    assert "champion" not in saved
    assert "Gauntlet is" not in saved
    assert "Nobody has finished" in (await ada.slash(hall, "leaderboard")).private
    assert "No finished games" in (await ada.slash(hall, "profile")).private


async def test_the_gauntlet_is_played_with_no_scores_to_show(hall, ada):
    await ada.slash(hall, "battle start", rules="gauntlet")
    assert "Today's scores" not in hall.board.labels
    assert "Fight 5" in (await ada.press(hall.board, "Map")).private
    await ada.press(hall.board, "Start")
    await ada.confirm(hall, "game stop")
    assert "Score: 0" in hall.finale.text
    assert not {"Share", "Today's scores"} & {*hall.finale.labels}
