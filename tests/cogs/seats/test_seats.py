"""Taking a bot's seat in a game of Backstab that one member began alone."""

import asyncio

import pytest

from bot.render.story import narrator_at, transcript
from bot.sessions.opening import rematch
from bot.sessions.session import Person
from cogs.league.scoring.report import Settled
from cogs.moderation.service import kick
from cogs.seats.service import OPEN_ROUNDS
from tests.chat.munchkin_table import gather
from tests.cogs.rushing import rush
from tests.cogs.watch.menu import back_from
from tests.phone import SCREEN, height

TAKE = "Take a seat"


@pytest.fixture
def start(world, hall, ada, monkeypatch):
    """Return a function that starts Ada's game, plays it to her first move, and returns its table."""

    async def start_game(*guests, bots=2):
        seats = 1 + len(guests) + bots
        monkeypatch.setattr("bot.sessions.chances.timelines.chances_of", lambda _: [1 / seats] * seats)
        await gather(hall, ada, *guests, rules="backstab")
        for _ in range(bots):
            await ada.press(hall.board, "Add bot")
        await ada.press(hall.board, "Start")
        await world.advance_until(lambda: hall.board.mentions)
        return world.bot.house.tables.here(hall.id)

    return start_game


async def watch(member, channel):
    return (await member.press(channel.board, "Watch")).panel


async def insist(member, channel, table, verb="take-seat"):
    """Press a button that the member's card may not have."""
    return (await member.click(await watch(member, channel), f"j1:0:0:{verb}:{table.id}")).private


def told(session):
    return [*transcript(narrator_at(session, session.game, whole=True), session.log)]


async def test_a_seat_takes_the_name_from_then_on_and_survives_a_restart(world, hall, bo, start):
    table = await start()
    before = told(table.session)
    await bo.press(await watch(bo, hall), TAKE)
    await world.advance_until(lambda: "takes over from" in hall.board.text, 10)
    assert hall.board.text.count(bo.name) >= 2  # In the log, and in the standings.
    await world.restart()
    session = await world.bot.house.tables.recall(table.id)
    assert session.names()[session.seat_of(bo.id)] == bo.name
    assert told(session)[: len(before)] == before
    assert f"{bo.name} takes over from" in told(session)[len(before)]


async def test_the_game_earns_nothing_and_its_rematch_invites_the_newcomer(world, hall, ada, bo, start):
    table = await start()
    await insist(bo, hall, table)
    assert not table.session.calls_score
    session = await rush(world, hall)
    assert not any(isinstance(event, Settled) for event in session.log)
    assert "No points or rating" in hall.messages[-1].text
    opening = rematch(await world.bot.house.tables.recall(session.id), Person(ada.id, ada.name))
    assert ([one.id for one in opening.invited], len(opening.bots)) == ([bo.id], 1)


async def test_play_and_a_players_control_offer_the_seat(hall, bo, cy, start):
    table = await start()
    await bo.press((await bo.press(hall.board, "My hand")).panel, TAKE)
    games = (await cy.slash(hall, "play")).panel
    await cy.press((await cy.press(games, "Backstab")).panel, TAKE)
    assert {table.session.seat_of(bo.id), table.session.seat_of(cy.id)} < {0, 1, 2}


async def test_two_who_press_for_the_last_seat_get_it_and_a_refusal(hall, bo, cy, start):
    await start(bots=1)
    cards = {one: await watch(one, hall) for one in (bo, cy)}
    answers = await asyncio.gather(*(one.press(card, TAKE) for one, card in cards.items()))
    assert sorted("last bot's seat" in one.private for one in answers) == [False, True]


async def test_only_the_host_closes_the_seats(world, hall, ada, bo, start):
    table = await start()
    assert "Only the host" in await insist(bo, hall, table, "close-seats")
    await ada.press(await watch(ada, hall), "Close seats")
    await world.restart()
    assert "host has closed" in await insist(bo, hall, table)


async def test_backers_leavers_and_latecomers_are_refused(hall, bo, cy, start):
    table = await start()
    await back_from(cy, await watch(cy, hall), "0")
    assert "backed a side" in await insist(cy, hall, table)
    table.session.game.state.table.round = OPEN_ROUNDS + 1
    assert "Too late" in await insist(bo, hall, table)
    table.session.game.state.table.round = OPEN_ROUNDS
    await insist(bo, hall, table)
    await bo.confirm(hall, "game leave")
    assert "You left" in await insist(bo, hall, table)


async def test_a_game_that_two_began_is_closed(hall, bo, cy, start):
    assert "began alone" in await insist(cy, hall, await start(bo))


async def test_an_erased_newcomer_is_not_named(world, hall, bo, start):
    table = await start()
    await insist(bo, hall, table)
    await world.bot.house.erasure.erase(bo.id)
    await world.settle()
    lines = told(await world.bot.house.tables.recall(table.id))
    assert any(line.startswith("🪑 Someone takes over") for line in lines)
    assert not any(f" {bo.name} " in line for line in lines)


async def test_the_kicked_and_the_barred_are_refused(world, hall, bo, cy, start):
    table, warden = await start(), world.member("Warden", moderator=True)
    await insist(bo, hall, table)
    await kick(world.bot.house.tables, table, Person(warden.id, warden.name, moderator=True), bo.id)
    assert "You were kicked" in await insist(bo, hall, table)
    await warden.slash(hall, "settings bar", member=cy)
    assert "You are barred" in await insist(cy, hall, table)


async def test_the_fullest_board_says_that_seats_are_open_and_fits_a_phone(hall, start):
    await start(bots=5)
    assert "seats are open" in hall.board.text
    assert height(hall.board.payload()) <= SCREEN
