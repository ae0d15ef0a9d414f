"""/game stop asks first whenever it would cost anyone rating."""

import pytest

from tests.chat.stored import query


async def under_way(world, hall, host, *guests):
    await host.slash(hall, "munchkin start", rules="backstab")
    for guest in guests:
        await guest.press(hall.board, "Join")
    await host.press(hall.board, "Start")
    await world.advance_until(lambda: world.bot.house.tables.by_channel[hall.id].session.number > 1)


def rated(world):
    return {user_id for (user_id,) in query(world, "SELECT user_id FROM league_ratings")}


@pytest.mark.parametrize("playing", [True, False], ids=["host", "moderator"])
async def test_the_warning_names_exactly_those_who_then_pay(world, hall, ada, bo, playing):
    cy, stopper = world.member("*Cy*"), ada if playing else world.moderator()
    await under_way(world, hall, ada, bo, cy)
    await cy.press((await cy.slash(hall, "game leave")).panel, "Leave and forfeit")
    asked = await stopper.slash(hall, "game stop")
    assert r"costs \*Cy\* rating" in asked.private
    assert ("costs you rating" in asked.private) == playing
    assert hall.board
    await stopper.press(asked.panel, "Stop")
    assert rated(world) == ({cy.id, ada.id} if playing else {cy.id})


async def test_a_moderator_is_warned_about_a_player_who_is_away(world, hall, ada, bo):
    await ada.slash(hall, "duel challenge", opponent=bo)
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    for _ in range(2):
        await ada.press(hall.board, "Guard")
        await world.advance_until(lambda: ada in hall.board.mentions)
    assert "costs Bo rating" in (await world.moderator().slash(hall, "game stop")).private


async def test_a_stop_that_costs_nobody_asks_nothing(world, hall, ada, bo):
    await under_way(world, hall, ada, bo)
    await world.moderator().confirm(hall, "game stop")
    assert (hall.board, rated(world)) == (None, set())
