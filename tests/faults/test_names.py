"""The largest tables and the most awkward names; the fake refuses any message that is past one of Discord's limits."""

from itertools import cycle

from bot.render.text import escape
from tests.faults.tables import games_with

MARKUP = ["@everyone", "||spoiler||", "`tick`", "[a](https://b.c)"]


@games_with("lobby")
async def test_names_are_shown_as_typed_and_ping_nobody(world, game):
    role = world.home.role("Crowd")
    for name in (*MARKUP, role.mention):
        await game.open(member := world.member(name))
        assert escape(name) != name
        assert escape(name)[:20] in game.board.text
        await member.confirm(game.channel, "game leave")
        await member.confirm(game.channel, "game stop")
    game.host, game.guest = world.members("@everyone", "\u202eright to left")
    await game.begin()
    await game.step()
    assert "\u202e" not in game.channel.text
    assert all(pinged in (game.host, game.guest) for pinged in game.channel.pings)


@games_with("lobby")
async def test_the_largest_game_with_the_longest_names_fits_discords_limits(world, game):
    game.host = world.member("_" * 32)
    await game.open(**game.start.largest)
    session = await game.tables.committed(game.tables.here(game.channel.id))
    signs = zip(range(session.seating.limits()[1] - 1), cycle("*|~`"), strict=False)
    guests = [world.member(sign * 32) for _, sign in signs]
    await world.together(*(guest.press(game.board, "Join") for guest in guests))
    await game.host.press(game.board, "Start")
    await world.play_out(game.channel)
    assert (await game.tables.recall(session.id)).status == "finished"
    assert world.mistakes == []


async def test_half_a_surrogate_pair_in_a_name_does_not_drop_the_gateway(world):
    hall = world.channel()
    await world.member("Ad\ud83da").slash(hall, "munchkin start")
    assert "**Ada**" in hall.board.text
