"""A game by post has one thread, and one ping for each turn, wherever a kill falls."""

import pytest

from tests.chat.test_speeds import DAY, showdown_by_post


async def crash_at(world, held, downtime=0):
    await world.advance_until(lambda: held.waiting, DAY)
    await world.kill()
    world.heal()
    world.time += downtime
    await world.start()
    await world.advance(30)


@pytest.mark.parametrize(("arrives", "downtime", "notified"), [(False, 0, 1), (True, 0, 1), (True, 600, 2)])
async def test_a_kill_during_a_ping_leaves_one_ping(world, arrives, downtime, notified):
    ada, bo = world.members("Ada", "Bo")
    thread = await showdown_by_post(world, world.channel(), ada, bo)
    await ada.press(thread.board, "Strike")
    earlier = len(thread.pings)
    held = world.hold("send", after=arrives, text="Your move!")
    await bo.press(thread.board, "Strike").acknowledged()
    await crash_at(world, held, downtime)
    assert thread.text.count("Your move!") == 1
    assert thread.pings[earlier:] == [ada] * notified


async def test_a_kill_during_a_reminder_leaves_one_reminder(world):
    thread = await showdown_by_post(world, world.channel(), *world.members("Ada", "Bo"))
    await crash_at(world, world.hold("send", after=True, text="running out"))
    assert thread.text.count("running out") == 1


async def test_a_thread_that_a_kill_left_empty_is_used_by_the_next_game_only(world):
    hall, ada = world.channel(), world.member("Ada")
    held = world.hold("create_thread", after=True)
    ada.slash(hall, "munchkin start", clock="1 day")
    await held.reached()
    await crash_at(world, held)
    await ada.slash(hall, "munchkin start", clock="1 day")
    (thread,) = hall.threads
    assert "Start" in thread.board.labels
    await ada.confirm(thread, "game stop")
    await ada.slash(hall, "munchkin start", clock="1 day")
    assert len(hall.threads) == 2


@pytest.mark.parametrize(("left_by", "chatter"), [("classic", True), ("backstab", False)])
async def test_an_empty_thread_is_not_used_once_someone_writes_in_it_or_by_other_rules(world, left_by, chatter):
    hall, ada = world.channel(), world.member("Ada")
    held = world.hold("create_thread", after=True)
    ada.slash(hall, "munchkin start", rules=left_by, clock="1 day")
    await held.reached()
    await crash_at(world, held)
    if chatter:
        ada.say(hall.threads[0])
        await world.settle()
    await ada.slash(hall, "munchkin start", rules="classic", clock="1 day")
    assert [bool(thread.boards) for thread in hall.threads] == [False, True]
