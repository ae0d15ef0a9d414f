"""No member takes all of a server's tables, and none is told of a channel that they cannot see."""

import pytest

from bot.sessions.live.quotas import TABLES_A_HOST
from tests.chat.munchkin_table import begin, gather

FULL = f"You may host {TABLES_A_HOST} games"


@pytest.fixture
async def hosted(world, ada):
    """The channels of as many lobbies as Ada may host."""
    channels = [world.channel() for _ in range(TABLES_A_HOST)]
    for channel in channels:
        await gather(channel, ada)
    await world.advance(60)
    return channels


async def test_a_host_at_their_share_is_shown_the_tables_that_they_can_see(world, hall, ada, bo, hosted):
    await world.restart()
    hosted[0].deny("view_channel", member=ada)
    refusal = (await ada.slash(hall, "duel start", thread=True)).private
    assert FULL in refusal
    assert [f"/{one.guild.id}/{one.id}" in refusal for one in hosted] == [False, True, True, True, True]
    assert not hall.threads
    assert FULL in (await ada.slash(hall, "tournament host", game="showdown", format="knockout")).private
    assert (await bo.slash(world.channel(), "munchkin start")).public
    await ada.press(hosted[1].board, "Leave")
    assert (await ada.slash(hall, "munchkin start")).public


async def test_one_gauntlet_is_beyond_the_share(world, hall, ada, hosted):
    await ada.slash(hall, "battle start", rules="gauntlet")
    assert hall.board
    assert FULL in (await ada.slash(world.channel(), "battle start", rules="gauntlet")).private


@pytest.mark.parametrize("erased", [False, True])
async def test_passing_tables_to_a_second_account_gains_none(world, hall, ada, bo, hosted, erased):
    for channel in hosted:
        await bo.press(channel.board, "Join")
        await ada.press(channel.board, "Leave")
    await (world.bot.house.erasure.erase(ada.id) if erased else world.restart())
    for member in (ada, bo):
        assert FULL in (await member.slash(hall, "munchkin start")).private


async def test_commands_sent_at_once_do_not_pass_the_share(world, ada):
    await world.together(*(ada.slash(world.channel(), "munchkin start") for _ in range(TABLES_A_HOST + 1)))
    assert len(world.bot.house.tables.by_channel) == TABLES_A_HOST


async def test_play_omits_even_ones_own_seat_in_a_channel_that_is_hidden(world, hall, ada, bo):
    await begin(hall, ada, bo)
    await gather(thread := world.channel().thread(private=True), ada)
    hall.deny("view_channel", member=ada)
    door = (await ada.slash(world.channel(), "play")).private
    assert (str(hall.id) in door, str(thread.id) in door) == (False, True)
    assert str(thread.id) not in (await bo.slash(hall, "play")).private


async def test_a_refusal_and_the_settings_name_no_hidden_channel(world, hall, ada):
    moderator, staff = world.moderator(), world.channel("staff")
    await moderator.slash(hall, "settings channels add", channel=staff)
    assert f"<#{staff.id}>" in (await ada.slash(hall, "munchkin start")).private
    for member in (ada, moderator):
        staff.deny("view_channel", member=member)
    assert str(staff.id) not in (await ada.slash(hall, "munchkin start")).private
    assert str(staff.id) not in (await moderator.slash(hall, "settings show")).private


async def test_play_calls_a_table_a_lobby_only_if_it_can_be_joined(world, hall, ada, bo, cy):
    lobby, challenge = world.channel(), world.channel()
    await gather(lobby, ada)
    await ada.slash(challenge, "duel challenge", opponent=bo)
    await ada.slash(hall, "tournament host", game="showdown", format="knockout")
    for entrant in world.members(*"BCDEFGH"):
        await entrant.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    await world.advance_until(lambda: sum(bool(one.board) for one in hall.threads) == 4)
    door = (await cy.slash(hall, "play")).private
    assert door.count("[Lobby]") == 1
    assert f"[Lobby]({lobby.board.url})" in door
    assert f"[Starting]({challenge.board.url})" in door
    assert f"<#{hall.id}>" in door
    assert not any(str(one.id) in door for one in hall.threads)
