"""A game's button in /play offers a table that has room."""

import pytest


async def choose(member, channel, game="Showdown"):
    return await member.press((await member.slash(channel, "play")).panel, game)


def names(world):
    return sorted(sorted(table.session.names()) for table in world.bot.house.tables.by_channel.values())


async def test_an_offer_outlives_a_restart_and_seats_a_member_from_another_channel(world, hall, ada, bo):
    await choose(ada, hall)
    offer = (await choose(bo, world.channel())).panel
    assert offer.labels == ["Join", "New table"]
    await world.restart()
    await bo.press(offer, "Join")
    assert names(world) == [["Ada", "Bo"]]
    assert "Bo" in hall.board.text


async def test_of_two_who_press_at_once_one_is_offered_the_others_table(world, hall, ada, bo):
    doors = [(await ada.slash(hall, "play")).panel, (await bo.slash(world.channel(), "play")).panel]
    answers = await world.together(ada.press(doors[0], "Showdown"), bo.press(doors[1], "Showdown"))
    assert len(names(world)) == 1
    assert sum("has room" in one.private for one in answers) == 1


async def test_whoever_misses_the_last_seat_can_open_a_new_table(world, hall, ada, bo, cy):
    await choose(ada, hall)
    first, second = [(await choose(one, world.channel())).panel for one in (bo, cy)]
    await bo.press(first, "Join")
    await cy.press(second, "Join")
    assert "no longer has a seat" in second.text
    await cy.press(second, "New table")
    assert names(world) == [["Ada", "Bo"], ["Cy"]]


@pytest.mark.parametrize("kind", ["hidden", "private thread", "challenge"])
async def test_tables_that_are_not_for_all_comers_are_not_offered(world, hall, ada, cy, kind):
    seeker = world.moderator() if kind == "private thread" else world.member("Seeker")
    place = hall.thread(private=True) if kind == "private thread" else hall
    if kind == "challenge":
        await ada.slash(place, "duel challenge", opponent=cy)
    else:
        await choose(ada, place)
    if kind == "hidden":
        hall.deny("view_channel", member=seeker)
        await world.settle()
    await choose(seeker, world.channel())
    assert len(names(world)) == 2


async def test_a_game_by_post_is_listed_first_when_it_is_your_move(world, ada):
    slow, quick = world.channel(), world.channel()
    tables = world.bot.house.tables
    for channel in (slow, quick):
        await choose(ada, channel)
        await ada.press(channel.board, "Start")
    await world.advance_until(lambda: slow.board.mentions == quick.board.mentions == [ada], seconds=30)
    async with tables.change(tables.by_channel[slow.id]) as session:
        session.attendance.clock = 86400
    door = (await ada.slash(quick, "play")).private
    assert door.count("Your move") == 2
    assert door.index(slow.mention) < door.index(quick.mention)
