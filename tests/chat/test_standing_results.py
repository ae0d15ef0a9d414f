"""Leaving takes no result from a member who has played theirs out, and gives none to one who left first."""

import random

from bot.sessions.notes import Reclaimed, Vacated
from tests.cogs.play.test_forfeits import munchkin, showdown, verdicts


async def test_a_member_who_came_back_and_finished_may_leave_with_their_win(world, hall, ada, bo, cy):
    session = await munchkin(world, hall, ada, bo, cy, deck=("deck.txt", "Goblin\n" * 5), shuffle=False)
    first = {one.name: one for one in (ada, bo, cy)}[session.names()[0]]
    async with world.bot.house.tables.change(world.bot.house.tables.by_channel[hall.id]) as session:
        session.note(Vacated(0, left=False), Reclaimed(0))
        session.game.state.winners.append(0)
    await first.confirm(hall, "game leave")
    await world.play_out(hall, random.Random(1))
    assert verdicts(world)[first.id] == "won"


async def test_a_duellist_whom_a_bot_already_plays_for_does_not_win_by_a_resignation(world, hall, ada, bo):
    await showdown(hall, ada, bo)
    async with world.bot.house.tables.change(world.bot.house.tables.by_channel[hall.id]) as session:
        seat = session.seat_of(bo.id)
        session.presence_at(seat).left = True
        session.note(Vacated(seat, left=True))
    await ada.confirm(hall, "game leave")
    assert hall.board is None
    assert verdicts(world).get(bo.id) != "won"
