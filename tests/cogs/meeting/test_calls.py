"""Notify me and Call players."""

import pytest

from cogs.meeting import calling

HOUR, DAY = 3600, 86400


async def notify_card(member, channel):
    return (await member.press((await member.slash(channel, "play")).panel, "Notify me")).panel


async def subscribe(channel, *members, game="Munchkin: Backstab"):
    for member in members:
        await member.choose(await notify_card(member, channel), "Choose a game", game)


def pings(channel):
    return [one for one in channel.messages if one.content.startswith("📣")]


async def call(channel, host):
    await host.slash(channel, "munchkin start", rules="backstab")
    return (await host.press(channel.board, "Call players")).private


async def called(channel, host):
    """Open a lobby, call, and close it. Return who was pinged."""
    await call(channel, host)
    members = [member for one in pings(channel) for member in one.mentions]
    await host.slash(channel, "game stop")
    assert not pings(channel)
    return members


async def test_a_lobby_calls_its_games_subscribers_once_and_the_ping_goes_at_the_start(world, hall, ada, bo, cy):
    await subscribe(hall, ada, bo)
    await subscribe(hall, cy, game="Duel: Showdown")
    assert "I called 1 member." in await call(hall, ada)
    await world.restart()
    [ping] = pings(hall)
    assert (ping.mentions, ping.components) == ([bo], [])
    assert "only once" in (await ada.press(hall.board, "Call players")).private
    await ada.press(hall.board, "Start")
    assert not pings(hall)


async def test_the_least_recently_called_come_first_and_then_rest_an_hour(world, hall, ada, bo, cy, monkeypatch):
    monkeypatch.setattr(calling, "MOST_CALLED", 1)
    await subscribe(hall, bo, cy)
    assert [await called(hall, ada) for _ in range(3)] == [[bo], [cy], []]
    await world.advance(HOUR)
    assert await called(hall, ada) == [bo]
    await world.advance(HOUR)
    assert await called(hall, ada) == [cy]


async def test_subscribing_again_does_not_cut_the_hours_rest_short(world, hall, ada, bo):
    await subscribe(hall, bo)
    assert await called(hall, ada) == [bo]
    await bo.press(await notify_card(bo, hall), "Stop all")
    assert "Stop all" not in (await notify_card(bo, hall)).labels
    await subscribe(hall, bo)
    assert await called(hall, ada) == []
    await world.advance(HOUR)
    assert await called(hall, ada) == [bo]
    assert len(await world.bot.house.database.read("SELECT ruleset FROM subscriptions")) == 1


async def test_nobody_is_called_who_is_barred_seated_or_has_stopped(world, hall, ada, bo, cy):
    barred = world.member("Di")
    await subscribe(hall, bo, cy, barred)
    await bo.slash(world.channel(), "munchkin start")
    await cy.press(await notify_card(cy, hall), "Stop all")
    await world.bot.house.database.write(("INSERT INTO bars VALUES (?, ?, NULL, 0)", (hall.guild.id, barred.id)))
    assert "0 members" in await call(hall, ada)


@pytest.mark.parametrize("why", ["hidden", "private thread", "pings"])
async def test_a_call_needs_an_open_channel_and_the_servers_leave(world, hall, ada, bo, why):
    await subscribe(hall, bo)
    place = hall.thread(private=True) if why == "private thread" else hall
    if why == "hidden":
        hall.deny("view_channel", member=bo)
    if why == "pings":
        await world.bot.house.database.write(
            ("INSERT INTO preferences VALUES (?, ?)", (hall.guild.id, '{"manners": {"pings": false}}'))
        )
    assert ("pings off" if why == "pings" else "everyone in the server") in await call(place, ada)
    assert not pings(place)


@pytest.mark.parametrize("comes", [False, True])
async def test_five_ignored_days_end_a_subscription(world, hall, ada, bo, comes):
    await subscribe(hall, bo)
    for day in range(5):
        assert await called(hall, ada) == [bo]
        if comes and day == 3:
            await bo.slash(hall, "munchkin start")
            await bo.slash(hall, "game stop")
        await world.advance(DAY)
    assert await called(hall, ada) == ([bo] if comes else [])
    assert ("Stop all" in (await notify_card(bo, hall)).labels) is comes


async def test_a_ping_whose_id_a_kill_lost_still_goes_with_its_lobby(world, hall, ada, bo):
    await subscribe(hall, bo)
    await call(hall, ada)
    await world.bot.house.database.write(("UPDATE lobby_calls SET message_id = NULL", ()))
    await world.crash()
    assert len(pings(hall)) == 1
    await ada.slash(hall, "game stop")
    assert not pings(hall)
