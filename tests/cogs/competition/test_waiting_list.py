"""A full competition's waiting list, here behind two places."""

import json

import pytest


@pytest.fixture
async def full(hall, six, monkeypatch):
    """Two members have the places, and the next two fill the list."""
    monkeypatch.setattr("cogs.competition.rules.setup.MOST_ENTRANTS", 2)
    monkeypatch.setattr("bot.sessions.waiting_list.MOST_WAITING", 2)
    await six[0].slash(hall, "tournament host", game="showdown", at="13:00", zone="UTC")
    for member in six[1:4]:
        await member.press(hall.board, "Join")
    return six


async def remove(world, hall, member, how):
    if how == "leave":
        await member.press(hall.board, "Leave")
    elif how == "kick":
        await world.moderator().confirm(hall, "game kick", member=member)
    elif how == "bar":
        await world.moderator().slash(hall, "settings bar", member=member)
    else:
        await member.press((await member.slash(hall, "privacy delete")).panel, "Delete my data")
    await world.advance(5)


async def seated(world, hall):
    tables = world.bot.house.tables
    session = await tables.committed(tables.here(hall.id))
    return {session.members[seat.member].id for seat in session.attendance.seats}


@pytest.mark.parametrize("how", ["leave", "kick", "bar", "erase"])
async def test_a_freed_place_goes_to_the_first_still_in_line_who_is_told(world, hall, full, how):
    host, entrant, first, second, *_ = full
    await remove(world, hall, first, how)
    await world.crash()
    await remove(world, hall, entrant, how)
    assert await seated(world, hall) == {host.id, second.id}
    assert hall.pings == [second]


async def test_the_list_is_shown_bounded_and_exported(hall, full):
    assert "2 on the waiting list" in hall.board.text
    assert "number 2" in (await full[3].press(hall.board, "Join")).private
    assert "so is its waiting list" in (await full[4].press(hall.board, "Join")).private
    export = json.loads((await full[3].slash(hall, "privacy export")).message.files[0].text)
    assert '"waiting_list_place": 2' in json.dumps(export)


async def test_an_unclaimed_place_goes_to_the_first_in_line_who_checked_in(world, hall, full):
    host, _, _, second, *_ = full
    await world.advance_until(lambda: "Check in" in hall.board.labels)
    for member in host, second:
        await member.press(hall.board, "Check in")
    await world.advance_until(lambda: hall.threads)
    await world.advance(1)
    assert await seated(world, hall) == {host.id, second.id}
    assert hall.pings == [*full[:4], second]


async def test_those_still_in_line_at_the_start_are_told_once(world, hall, full):
    await full[0].press(hall.board, "Start early")
    await world.crash()
    await world.advance(5)
    assert hall.pings == full[2:4]
    assert hall.text.count("the waiting list is closed") == 1
