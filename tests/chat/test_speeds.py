"""Each table's own speed, and games by post."""

from tests.chat.munchkin_table import only

HOUR = 3600
DAY = 24 * HOUR


def thread_of(world):
    table = max(world.bot.house.tables.by_channel.values(), key=lambda one: one.channel_id)
    return world.channels[table.channel_id]


async def showdown_by_post(world, hall, ada, bo):
    await ada.slash(hall, "duel challenge", opponent=bo, clock="1 day")
    thread = thread_of(world)
    await bo.press(thread.board, "Join")
    await ada.press(thread.board, "Start")
    await world.advance(30)
    return thread


async def test_the_host_chooses_a_speed_until_another_member_joins(hall, ada, bo):
    await ada.slash(hall, "munchkin start", rules="backstab")
    assert "host" in (await bo.choose(hall.board, "Live", "Relaxed")).private
    await ada.choose(hall.board, "Live", "Relaxed")
    await ada.press(hall.board, "Switch to Classic")
    await ada.press(hall.board, "Start")
    await ada.confirm(hall, "game stop")
    await ada.press(hall.messages[-1], "Rematch")
    await ada.choose(hall.board, "Relaxed: 5 minutes", "Live")


async def test_by_post_moves_a_lobby_to_a_thread_with_its_invitation(world, hall, ada, bo):
    await ada.slash(hall, "duel challenge", opponent=bo)
    await ada.choose(hall.board, "Live", "By post")
    thread = thread_of(world)
    assert f"moved to <#{thread.id}>" in hall.text
    assert "Waiting for **Bo**" in thread.board.text


async def test_a_crowded_lobby_has_its_speeds_in_the_hosts_panel(hall, ada, bo):
    await ada.slash(hall, "battle start")
    panel = (await ada.press(hall.board, "Options")).message
    await ada.choose(panel, "Live", "Relaxed")
    assert "Relaxed: 5 minutes a turn" in hall.board.text
    panel = (await ada.press(hall.board, "Options")).message
    await bo.press(hall.board, "Join")
    assert "fixed" in (await ada.choose(panel, "Relaxed", "Live")).private


async def test_restarts_neither_wind_a_days_clock_back_nor_repeat_its_reminder(world, hall, ada, bo):
    thread = await showdown_by_post(world, hall, ada, bo)
    assert "Your move" in thread.messages[-1].content
    pinged = thread.pings.count(ada)
    for _ in range(4):
        await world.advance(5 * HOUR)
        await world.restart()
    await world.advance(3 * HOUR)
    assert "running out" in thread.text
    assert thread.pings.count(ada) == pinged + 1
    assert "ran out of time" not in thread.text
    await world.advance(HOUR + 60)
    assert "ran out of time" in thread.messages[-1].content


async def test_a_turn_that_ends_while_the_bot_is_down_starts_again(world, hall, ada, bo):
    thread = await showdown_by_post(world, hall, ada, bo)
    await world.restart(downtime=2 * DAY)
    await world.advance(HOUR)
    assert "ran out of time" not in thread.text


async def test_a_forced_move_plays_itself(world, hall, ada):
    await ada.slash(hall, "munchkin start", clock="1 day", **only("Treasure"))
    thread = thread_of(world)
    await ada.press(thread.board, "Start")
    await world.advance(20)
    assert len(world.bot.house.tables.here(thread.id).session.moves) > 2
    assert thread.pings == []


async def test_games_by_post_have_their_own_caps_through_a_restart(world, hall, ada, bo, monkeypatch):
    monkeypatch.setattr("bot.sessions.live.quotas.TABLES_A_SERVER", 1)
    monkeypatch.setattr("bot.sessions.live.quotas.BY_POST_A_HOST", 1)
    monkeypatch.setattr("bot.sessions.live.quotas.BY_POST_A_SERVER", 1)
    await ada.slash(hall, "munchkin start", clock="1 day")
    await world.restart()
    assert "This server has 1 games by post" in (await bo.slash(hall, "munchkin start", clock="1 day")).private
    await bo.slash(hall, "munchkin start")
    assert "Start" in hall.board.labels
    assert "You may host 1 games by post" in (await ada.slash(hall, "munchkin start", clock="1 day")).private


async def test_a_full_lobby_by_post_overflows_into_another_thread(world, hall, ada, bo, cy):
    await ada.slash(hall, "duel challenge", clock="1 day")
    full = thread_of(world)
    await bo.press(full.board, "Join")
    await cy.press((await cy.press(full.board, "Join")).message, "Join the next table")
    assert thread_of(world) is not full
    assert world.bot.house.tables.here(thread_of(world).id).session.turn_seconds == DAY


async def test_a_turns_ping_tells_what_happened_and_spares_whoever_just_moved(world, hall, ada, bo):
    thread = await showdown_by_post(world, hall, ada, bo)
    await ada.press(thread.board, "Strike")
    earlier = len(thread.pings)
    await bo.press(thread.board, "Strike")
    await world.advance(30)
    assert thread.pings[earlier:] == [ada]
    assert "Since you last moved" in thread.messages[-1].content


async def test_by_post_is_refused_with_advice_where_there_can_be_no_thread(world, ada):
    voice = world.home.voice()
    assert "Start it inside a thread" in (await ada.slash(voice, "munchkin start", clock="1 day")).private
