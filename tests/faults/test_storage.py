"""A database that is locked, full or damaged."""

import pytest

from bot.errors import StoreError
from tests.chat.stored import outsider, query
from tests.faults.tables import every_game, games_with


def fill(world, patch):
    async def refuse(_):
        raise StoreError("The database cannot be written: database or disk is full.")

    patch.setattr(world.bot.database.engine, "commit", refuse)


@games_with("turns")
@pytest.mark.sqlite
async def test_a_click_is_answered_while_the_database_is_locked_and_stored_afterwards(world, game, monkeypatch):
    await game.begin()
    monkeypatch.setattr("bot.chat.transport.reply.WATCHDOG_SECONDS", 0.01)
    before = await game.state()
    with outsider(world) as other:
        other.execute("BEGIN IMMEDIATE")
        answer = await game.click().acknowledged()
    await answer
    await world.crash()
    assert await game.state() != before
    await game.assert_current()


@every_game
async def test_a_full_database_refuses_moves_plainly_and_costs_nobody_their_turn(world, game, monkeypatch):
    await game.begin()
    await world.advance(50 if game.start.turns else 0)
    with monkeypatch.context() as patch:
        fill(world, patch)
        if game.start.turns:
            assert "could not save" in (await game.click()).private
        await game.assert_waits(90)
    await game.assert_waits(59 if game.start.turns else 0)
    await game.assert_current()


async def test_a_channel_deleted_while_the_database_is_full_still_ends_its_game(world, game, monkeypatch):
    await game.begin()
    with monkeypatch.context() as patch:
        fill(world, patch)
        game.channel.delete()
        await world.advance(10)
    await world.advance(6)
    assert (await game.session()).status == "lost"


@pytest.mark.parametrize("column", ["states.game", "states.seating", "steps.events"])
async def test_an_unreadable_session_frees_its_channel_and_stops_no_other(world, game, column):
    other = await game.beside().begin()
    await game.begin()
    await world.stop()
    table, name = column.split(".")
    query(world, f"UPDATE {table} SET {name} = ? WHERE session_id = ?", b"\xc1", game.id)
    world.expect_errors()
    await world.start()
    await world.advance(30)
    await other.assert_current()
    await game.assert_free()


async def test_a_damaged_note_of_where_the_board_is_stops_neither_the_start_up_nor_the_game(world, game):
    await game.begin()
    await world.stop()
    query(world, "UPDATE deliveries SET place = ?", b"\xc1")
    await world.start()
    await world.advance(30)
    await game.assert_current()


async def test_a_clock_that_ran_through_an_outage_starts_afresh(world, game, monkeypatch):
    await game.begin()
    await world.advance(30)
    with monkeypatch.context() as patch:
        fill(world, patch)
        await world.advance(25)
        assert "could not save" in (await game.click()).private
    before = await game.state()
    await world.advance(10)
    assert await game.state() == before
    await world.advance(60)
    assert await game.state() != before


async def test_an_opening_whose_commit_arrived_unconfirmed_leaves_its_channel_free(world, monkeypatch):
    hall, (ada,), commit = world.channel(), world.members("Ada"), world.bot.database.engine.commit

    async def unconfirmed(batch):
        await commit(batch)
        raise StoreError("The database cannot be written: connection was closed in the middle of operation.")

    with monkeypatch.context() as patch:
        patch.setattr(world.bot.database.engine, "commit", unconfirmed)
        assert "could not save" in (await ada.slash(hall, "munchkin start")).private
    await ada.slash(hall, "munchkin start")
    assert hall.board


async def test_a_move_that_was_stored_without_confirmation_is_shown_at_once(world, game, monkeypatch):
    await game.begin()
    engine, (first,) = world.bot.database.engine, game.board.mentions
    commit = engine.commit

    async def unconfirmed(batch):
        await commit(batch)
        raise StoreError("The database cannot be written: connection lost.")

    with monkeypatch.context() as patch:
        patch.setattr(engine, "commit", unconfirmed)
        await game.click()
    number = (await game.session()).game.number
    assert number == 2
    assert game.board.mentions != [first] or "Buy nothing" in game.board.labels
