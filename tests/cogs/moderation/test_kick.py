"""/game kick."""

import pytest

from bot.sessions.live.invitations import politely
from bot.sessions.opening import rematch
from tests.chat.munchkin_table import begin, gather
from tests.chat.stored import traces
from tests.cogs.competition.test_competition_hosting import host, tables

KICKED = "You were kicked"


@pytest.fixture
def mod(world):
    return world.moderator("Mod*")


async def log_of(member, channel):
    return (await member.slash(channel, "game log")).message.files[0].text


async def test_a_host_frees_a_lobby_seat_which_stays_shut_through_a_restart(world, hall, ada, bo, cy):
    await gather(hall, ada, bo)
    assert "**Ada** kicked **Bo**" in (await ada.confirm(hall, "game kick", member=bo)).public
    assert "**Bo**" not in hall.board.text
    await world.crash()
    assert KICKED in (await bo.press(hall.board, "Join")).private
    await cy.press(hall.board, "Join")
    assert "Cy" in hall.board.text


async def test_leaving_first_does_not_dodge_a_kick(hall, ada, bo):
    await gather(hall, ada, bo)
    await bo.press(hall.board, "Leave")
    await ada.confirm(hall, "game kick", member=bo)
    assert KICKED in (await bo.press(hall.board, "Join")).private


async def test_a_kicked_host_hands_the_lobby_on(hall, ada, bo, mod):
    await gather(hall, ada, bo)
    await mod.confirm(hall, "game kick", member=ada)
    assert "**Bo** is the host now" in hall.board.text
    await mod.confirm(hall, "game kick", member=bo)
    assert hall.board is None


async def test_each_refusal_names_its_cause(world, hall, ada, bo, cy, mod):
    async def refusal(by, member):
        return (await by.confirm(hall, "game kick", member=member)).private

    assert "No game is being played" in await refusal(mod, bo)
    await gather(hall, ada, bo, cy)
    assert "Only the host" in await refusal(bo, cy)
    assert "yourself" in await refusal(ada, ada)
    assert "no seat" in await refusal(ada, mod)
    assert "Only members" in await refusal(ada, world.bot_user)
    await refusal(ada, cy)
    assert "already" in await refusal(ada, cy)
    await ada.press(hall.board, "Start")
    assert "only a moderator" in await refusal(ada, bo)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("munchkin start", {}),
        ("munchkin start", {"rules": "backstab"}),
        ("battle start", {}),
        ("battle start", {"rules": "gauntlet"}),
        ("tournament start", {}),
        ("duel challenge", None),
    ],
)
async def test_the_log_of_every_game_names_who_kicked(world, hall, ada, bo, mod, command, options):
    await ada.slash(hall, command, **{"opponent": bo} if options is None else options)
    await bo.press(hall.board, "Join")
    if "Start" in hall.board.labels:
        await ada.press(hall.board, "Start")
    session_id, question = world.bot.house.tables.here(hall.id).id, await mod.slash(hall, "game kick", member=bo)
    assert "They forfeit" in question.private
    await mod.press(question.panel, "Kick")
    await world.advance_until(lambda: "**Mod\\*** kicked **Bo**" in hall.text)
    session = await world.bot.house.tables.recall(session_id)
    assert session.seats_of(bo.id) == []


async def test_the_seat_cannot_be_played_and_the_rematch_cannot_be_joined_or_called(world, hall, ada, bo, cy, mod):
    kicked, stayer, _ = await begin(hall, ada, bo, cy)
    board = hall.board
    draw = board.button("Draw")["custom_id"]
    await mod.confirm(hall, "game kick", member=kicked)
    assert "no seat" in (await kicked.click(board, draw)).private
    await mod.confirm(hall, "game stop")
    await world.restart()
    finale = hall.finale
    assert KICKED in (await kicked.press(finale, "Rematch")).private
    await stayer.press(finale, "Rematch")
    assert KICKED in (await kicked.press(hall.board, "Join")).private
    await mod.confirm(hall, "game stop")
    await gather(hall, stayer, kicked)
    assert kicked.name in hall.board.text


async def test_a_moderator_who_kicked_passed_over_no_invitation_and_can_be_erased(world, hall, ada, bo, cy, mod):
    await begin(hall, ada, bo, cy)
    await mod.confirm(hall, "game kick", member=bo)
    house = world.bot.house
    session = await house.tables.committed(house.tables.here(hall.id))
    opening = rematch(session, session.members[0])._replace(invited=[session.members[3]])
    assert not (
        await politely(house.database, opening, session.guild_id, session.members[0], house.tables.now())
    ).unpinged
    await mod.press((await mod.slash(hall, "privacy delete")).panel, "Delete my data")
    assert "A moderator kicked Bo" in await log_of(ada, hall)
    assert traces(world, mod) == []


@pytest.mark.parametrize("where", ["hub", "table"])
async def test_a_kick_at_a_hub_or_at_its_table_ends_the_whole_entry(world, hall, six, mod, where):
    await host(hall, six[:4], rounds=3, best_of=3)
    await world.advance_until(lambda: len(tables(hall)) == 2)
    thread = next(one for one in tables(hall) if six[1] in one.board.mentions)
    assert "Ask a moderator" in (await six[0].slash(thread, "game kick", member=six[1])).private
    await mod.confirm(hall if where == "hub" else thread, "game kick", member=six[1])
    await world.advance(10)
    assert "Mod* kicked Bo" in await log_of(mod, hall)
    assert "Bo has been removed" in await log_of(mod, hall)
    assert not any(six[1] in one.board.mentions for one in tables(hall))
    assert KICKED in (await six[1].press(hall.board, "Join")).private
