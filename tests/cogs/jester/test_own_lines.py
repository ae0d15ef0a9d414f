"""A server's own lines where the Jester has a more particular remark."""

import random

from bot.render.voice import Voice


async def test_lines_for_any_pair_are_said_for_the_knight_and_the_orc(world, hall):
    mod = world.member("Mod", moderator=True)
    lines = '[duel]\nopening = ["Hark at {first}"]\nvictory = ["Huzzah for {name}"]'
    await mod.slash(hall, "settings lines", file=("ours.toml", lines))
    await mod.slash(hall, "duel start")
    await world.play_out(hall, random.Random(1))
    assert "Hark at " in hall.text
    assert "Huzzah for " in hall.text


def test_a_servers_general_line_comes_before_a_particular_one_of_the_jesters():
    voice = Voice({"narrow": ["Close!"], "result": ["Done."]}, "seed", {"result": ["Ours"]})
    assert [voice.say(["narrow", "result"], {}) for _ in range(3)] == ["Ours", "Close!", "Done."]
