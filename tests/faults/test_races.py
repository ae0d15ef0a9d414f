"""Things that happen in the same instant."""

from tests.faults.tables import every_game, games_with


@every_game
async def test_two_starts_at_once_open_one_table_and_link_the_second_member_to_it(world, game):
    answers = await world.together(game.open(), game.open(game.guest))
    (second,) = [answer for answer in answers if not answer.public]
    assert len(game.channel.boards) == 1
    assert f"discord.com/channels/{world.home.id}/{game.channel.id}" in second.private


@games_with("lobby")
async def test_racing_joins_give_one_seat_each_and_never_one_too_many(world, game):
    await game.open()
    await world.together(*(game.guest.press(game.board, "Join") for _ in range(5)))
    session = await game.tables.committed(game.tables.here(game.channel.id))
    assert len(session.picks) == 2
    most = session.seating.limits()[1]
    answers = await world.together(*(world.member(f"M{nth}").press(game.board, "Join") for nth in range(most - 1)))
    assert len((await game.tables.recall(session.id)).picks) == most
    assert sum("full" in answer.private for answer in answers) == 1


@games_with("turns")
async def test_a_double_click_has_one_effect(world, game):
    await game.begin()
    revision = (await game.session()).revision
    answers = await world.together(game.click(), game.click())
    assert (await game.session()).revision == revision + 1
    assert sum("Too late" in answer.private or "chosen already" in answer.private for answer in answers) == 1


@games_with("turns")
async def test_a_last_click_that_races_the_clock_has_one_outcome(world, game):
    await game.begin()
    await world.advance(59)
    revision = (await game.session()).revision
    answer = game.click()
    world.time += 1
    world.bot.scheduler.fire_due()
    await answer
    session = await game.session()
    late = {session.members[member].id for member, one in session.attendance.presence.items() if one.misses}
    missed = answer.member.id in late
    # Where two are asked at once, the click can count and the clock still run out on the other.
    assert session.revision == revision + (not missed) + bool(late)
    assert missed == ("Too late" in answer.private)
