"""Who may rule on what in a competition, and what its members are told."""

import random

import pytest

from tests.cogs.competition.test_competition_hosting import award, host, managing, tables
from tests.harness.autoplay import take_turn


async def in_play(world, thread):
    """Start a table's game, and play far enough into it that leaving is rated."""
    for member in thread.board.mentions:
        await member.press(thread.board, "Ready")
    rng, moves = random.Random(0), 0
    while moves < 4:
        if await take_turn(thread.board, rng):
            moves += 1
        else:
            await world.next_alarm()


async def ratings(world):
    return await world.bot.database.read("SELECT user_id FROM league_ratings")


async def ruling(member, hall, table=1):
    return (await member.choose(await managing(member, hall, "Award or replay"), "Tables", f"Table {table}")).panel


async def removal(member, hall, entrant):
    return await member.choose(await managing(member, hall, "Remove"), "Entrants", entrant.name)


async def test_a_host_who_plays_rules_on_no_table_and_removes_no_rival(hall, six):
    ada, *rivals = six[:4]
    await host(hall, six[:4], format="knockout")
    for table in (1, 2):
        for label in (await ruling(ada, hall, table)).labels[:-1]:
            answer = await ada.press(await ruling(ada, hall, table), label)
            assert "cannot rule" in answer.text or "Concede table" in answer.text
            assert "Concede" not in answer.text or label not in ("Replay", f"Award to {ada.name}")
    for rival in rivals:
        assert "cannot rule on your rivals" in (await removal(ada, hall, rival)).text


@pytest.mark.parametrize("how", ["award", "remove"])
async def test_a_host_who_concedes_by_a_ruling_loses_rating_as_any_leaver_does(world, hall, ada, bo, how):
    await host(hall, [ada, bo], format="knockout")
    await in_play(world, tables(hall)[0])
    if how == "award":
        await award(ada, hall, bo)
    else:
        await ada.press((await removal(ada, hall, ada)).panel, "Remove")
    await world.advance_until(lambda: hall.finale)
    assert "**Bo** wins" in hall.finale.text
    assert len(await ratings(world)) == 2


@pytest.mark.parametrize("how", ["award", "remove", "stop"])
async def test_a_moderators_ruling_moves_no_rating(world, hall, ada, bo, how):
    mod = world.moderator()
    await host(hall, [ada, bo], format="knockout")
    await in_play(world, tables(hall)[0])
    if how == "award":
        await award(mod, hall, ada)
    elif how == "remove":
        await mod.press((await removal(mod, hall, bo)).panel, "Remove")
    else:
        await mod.press(await managing(mod, hall, "Stop"), "Stop the competition")
    await world.advance_until(lambda: hall.finale)
    assert not await ratings(world)


async def test_a_moderator_who_plays_cannot_kick_or_bar_a_rival_or_stop_their_own_table(world, hall, six):
    mod = world.moderator()
    await host(hall, [*six[:3], mod], format="knockout")
    own, other = sorted(tables(hall), key=lambda thread: mod not in thread.board.mentions)
    rival = other.board.mentions[0]
    for place, command in (hall, "game kick"), (other, "game kick"), (hall, "settings bar"):
        assert "cannot rule on your rivals" in (await mod.slash(place, command, member=rival)).private
    assert "game of your own" in (await mod.slash(own, "game stop")).private
    await mod.press((await removal(mod, hall, mod)).panel, "Remove")
    await mod.confirm(other, "game kick", member=rival)
    assert f"{rival.name} has been removed" in hall.text


async def test_a_moderator_who_plays_cannot_stop_a_rivals_table(world, hall, six):
    mod = world.moderator()
    await host(hall, [*six[:3], mod], format="knockout")
    other = next(thread for thread in tables(hall) if mod not in thread.board.mentions)
    assert "cannot rule on your rivals" in (await mod.slash(other, "game stop")).private


async def test_a_finished_table_has_replay(world, hall, ada, bo):
    await host(hall, [ada, bo], format="knockout")
    (thread,) = tables(hall)
    await in_play(world, thread)
    await bo.confirm(thread, "game leave")
    await world.advance(10)
    assert "Next" in " ".join((await ada.press(thread.messages[-1], "Replay")).panel.labels)


async def test_a_beaten_host_can_neither_stop_the_final_nor_remove_its_winner(world, hall, ada, bo):
    await host(hall, [ada, bo], format="knockout")
    assert "last round" in (await ada.press((await ada.press(hall.board, "Manage")).panel, "Stop")).text
    await award(world.moderator(), hall, bo)
    assert "results stand" in (await removal(ada, hall, bo)).text


async def test_a_host_who_stops_an_earlier_round_forfeits_their_game(world, hall, ada, bo):
    await host(hall, [ada, bo], rounds=2)
    await in_play(world, tables(hall)[0])
    await ada.press(await managing(ada, hall, "Stop"), "Stop the competition")
    await world.advance(5)
    assert len(await ratings(world)) == 2
    assert "The competition was stopped" in hall.finale.text
    assert "It was stopped, so nobody won." in (await bo.slash(hall, "tournament standings")).private


@pytest.mark.parametrize(("label", "sure"), [("Replay", "Replay the table"), ("Award to", "Award the table")])
async def test_a_ruling_asks_first_and_a_second_click_does_nothing(world, hall, six, label, sure):
    mod = world.moderator()
    await host(hall, six[:4])
    page = await ruling(mod, hall)
    hub = await world.bot.house.tables.committed(world.bot.house.tables.here(hall.id))
    logged = len(hub.log)
    question = (await mod.press(page, next(one for one in page.labels if one.startswith(label)))).panel.snapshot()
    assert len(hub.log) == logged
    await mod.press(question, sure)
    once = len(hub.log)
    await mod.press(question, sure)
    assert len(hub.log) == once > logged


async def test_standings_tell_only_of_a_hub_that_the_member_can_see(world, hall, ada, bo, cy):
    staff, lounge = world.channel("staff"), world.channel("lounge")
    staff.deny("view_channel", member=cy)
    await host(staff, [ada, bo], name="Secret Cup")
    assert "No recent competition" in (await cy.slash(lounge, "tournament standings")).private
    assert "Secret Cup" in (await bo.slash(lounge, "tournament standings")).private
    await host(hall, [ada, bo], name="Open Cup")
    await world.moderator().confirm(hall, "game stop")
    assert "Open Cup" in (await cy.slash(lounge, "tournament standings")).private
    assert "Secret Cup" in (await bo.slash(lounge, "tournament standings")).private


async def test_a_late_or_stray_click_is_sent_on_to_the_members_own_table(world, hall, six):
    mod = world.moderator()
    await host(hall, six[:4])
    first, second = sorted(tables(hall), key=lambda thread: thread.name)
    old, (winner, loser) = first.board.snapshot(), first.board.mentions
    assert f"Your game is at {first.mention}" in (await loser.press(second.board, "Ready")).private
    await award(mod, hall, winner)
    await award(mod, hall, second.board.mentions[0], table=2)
    await world.advance_until(lambda: len(tables(hall)) == 2)
    await world.advance(3)
    told = (await loser.press(old, "Ready")).private
    assert f"Round 1, table 1: **{winner.name}** is awarded the win" in told
    assert f"Your game is at {second.mention}" in told
    assert hall.mention in told
