"""Members who find a lobby full."""

import asyncio

import pytest


@pytest.fixture
def turned_away(world, hall, six):
    """Fill a lobby, and give each of so many more members with the offer that their Join got."""

    async def join(count):
        await six[0].slash(hall, "munchkin start")
        for member in six[1:]:
            await member.press(hall.board, "Join")
        late = world.members(*(f"Late{nth}" for nth in range(count)))
        return [(member, (await member.press(hall.board, "Join")).panel) for member in late]

    return join


async def test_they_share_one_table_though_they_press_at_once_or_after_a_restart(world, hall, turned_away):
    *early, (last, offer) = await turned_away(4)
    await asyncio.gather(*(member.press(panel, "next table") for member, panel in early))
    await world.crash()
    answer = await last.press(offer, "next table")
    (thread,) = hall.threads
    assert "Players · 4 of 6" in thread.board.text
    assert thread.board.url in answer.private


async def test_another_opens_when_that_one_is_full_or_has_started(hall, turned_away):
    *offers, (last, offer) = await turned_away(9)
    for member, panel in offers:
        await member.press(panel, "next table")
    first, second = hall.threads
    assert "6 of 6" in first.board.text
    assert "2 of 6" in second.board.text
    await offers[6][0].press(second.board, "Start")
    await last.press(offer, "next table")
    assert "1 of 6" in hall.threads[2].board.text
