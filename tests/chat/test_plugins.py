"""What plugins may declare."""

import pytest

from bot.chat.house import Plugin
from bot.client import PLUGINS, Jester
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
