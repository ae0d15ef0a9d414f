"""The favourite's chance in a following channel's message."""

import asyncio

import pytest

from cogs.follow.forecast import Forecast
from tests.chat.munchkin_table import begin, draw


@pytest.fixture
def chances(monkeypatch):
    figures = [0.2, 0.8]
    monkeypatch.setattr("bot.sessions.chances.timelines.chances_of", lambda _: figures)
    monkeypatch.setattr("cogs.follow.forecast.PATIENCE_SECONDS", 30)  # So that a busy machine changes nothing.
    return figures


@pytest.fixture
async def session(world, hall, ada, bo, chances):
    await begin(hall, ada, bo)
    return world.bot.house.tables.here(hall.id).session


async def test_the_message_has_the_favourites_chance_as_the_game_moves(world, hall, cy, session, chances):
    await cy.slash(stands := world.channel("stands"), "game follow", channel=hall)
    await world.advance(5)
    assert f"Favourite: **{session.names()[1]}**, 80% to win." in stands.messages[-1].text
    chances[:] = 0.51, 0.49
    await draw(hall)
    await world.advance(10)
    assert "Too close to call: 51% at best." in stands.messages[-1].text
    assert "Favourite" not in hall.text


async def test_the_chances_are_never_ahead_of_what_was_shown(world, hall, session, chances):
    shown = len(session.log)
    await world.bot.house.timelines.of(session)
    chances[:] = 0.7, 0.3
    await draw(hall)
    assert (await Forecast(world.bot.house).at(session, shown)).chances == (0.2, 0.8)


async def test_slow_chances_hold_up_no_message_and_come_later(world, session, monkeypatch):
    house, ready = world.bot.house, asyncio.Event()
    timeline, place = await house.timelines.of(session), len(session.log)

    async def slowly(_):
        await ready.wait()
        return timeline

    monkeypatch.setattr(house.timelines, "of", slowly)
    monkeypatch.setattr("cogs.follow.forecast.PATIENCE_SECONDS", 0)
    forecast = Forecast(house)
    assert (await forecast.at(session, place), forecast.lags(place)) == (None, True)
    ready.set()
    await world.settle()
    assert (await forecast.at(session, place), forecast.lags(place)) == (timeline.latest, False)
