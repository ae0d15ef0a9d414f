"""/game stop says whom it would cost rating."""

from tests.chat.stored import query


async def under_way(world, hall, host, *guests):
    await host.slash(hall, "munchkin start", rules="backstab")
    for guest in guests:
        await guest.press(hall.board, "Join")
    await host.press(hall.board, "Start")
    await world.advance_until(lambda: world.bot.house.tables.by_channel[hall.id].session.number > 1)


def rated(world):
    return {user_id for (user_id,) in query(world, "SELECT user_id FROM league_ratings")}


async def test_the_warning_names_exactly_those_who_then_pay(world, hall, ada, bo):
    cy, stopper = world.member("*Cy*"), world.moderator()
    await under_way(world, hall, ada, bo, cy)
    await cy.confirm(hall, "game leave")
    asked = await stopper.slash(hall, "game stop")
    assert r"costs \*Cy\* rating" in asked.private
    assert "costs you rating" not in asked.private
    assert "costs you rating" in (await ada.slash(hall, "game stop")).private
    assert hall.board
    await stopper.press(asked.panel, "Stop")
    assert rated(world) == {cy.id}


async def test_a_moderator_is_warned_about_a_player_who_is_away(world, hall, ada, bo):
    await ada.slash(hall, "duel challenge", opponent=bo)
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    for _ in range(2):
        await ada.press(hall.board, "Guard")
        await world.advance_until(lambda: ada in hall.board.mentions)
    assert "costs Bo rating" in (await world.moderator().slash(hall, "game stop")).private


async def test_a_stop_by_someone_who_is_not_playing_costs_nobody(world, hall, ada, bo):
    await under_way(world, hall, ada, bo)
    await world.moderator().confirm(hall, "game stop")
    assert (hall.board, rated(world)) == (None, set())
