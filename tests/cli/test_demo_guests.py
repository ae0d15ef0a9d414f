"""The demo's simulated members."""

from bot.cli.demo.exhibition import MOVE_SECONDS, Exhibition
from bot.cli.demo.guests import Guests
from bot.sessions.session import Person
from tests.cogs.watch.menu import back_from


async def test_they_join_a_competition_and_play_it_to_the_end(world):
    hall, (ada, *others) = world.channel("hall"), world.members("Ada", "Bramble", "Mallow")
    guests = Guests(world.bot.house, [Person(one.id, one.name) for one in others])
    await ada.slash(hall, "tournament host", game="showdown", format="knockout")
    for _ in others:
        await guests.visit_tables()
    await world.settle()
    await ada.press(hall.board, "Start")
    await world.advance(10)
    await ada.press((await ada.press(hall.board, "Withdraw")).panel, "Withdraw")
    for _ in range(60):
        await guests.visit_tables()
        await world.advance(1)
    assert hall.finale
    assert "Bramble** beats Mallow" in hall.text or "Mallow** beats Bramble" in hall.text
    assert not any("ran out of time" in thread.text for thread in hall.threads)


async def test_they_keep_a_game_going_for_a_visitor_to_back(world):
    hall, (ada,) = world.channel("hall"), world.members("Ada")
    people = [Person(one.id, one.name) for one in world.members("Bramble", "Mallow", "Tansy")]
    exhibition = Exhibition(world.bot.house, hall.guild.id, hall.id, people)
    for _ in range(6):
        await exhibition.step()
        await world.advance(MOVE_SECONDS)
    assert world.bot.house.tables.here(hall.id).session.moves
    card = (await ada.press(hall.board, "Watch")).panel
    card = await back_from(ada, card, "0")
    assert "to win **" in card.text


async def test_they_check_in_for_a_competition_with_a_set_time(world):
    hall, (ada, *others) = world.channel("hall"), world.members("Ada", "Bramble", "Mallow")
    guests = Guests(world.bot.house, [Person(one.id, one.name) for one in others])
    await ada.slash(hall, "tournament host", game="showdown", at="12:20", zone="UTC")
    for minutes in 0, 6, 0, 15:
        await guests.visit_tables()
        await world.advance(minutes * 60)
        await guests.visit_tables()
    assert "Bramble" in hall.threads[0].text
