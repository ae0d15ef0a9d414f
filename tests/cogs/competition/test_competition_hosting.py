"""/tournament host and what surrounds it. The world begins at noon UTC on a Tuesday in January."""

import json
import random

import pytest

from tests.harness.autoplay import take_turn

HOUR, DAY = 3600, 86_400


async def host(hall, members, *, start=True, **options):
    await members[0].slash(hall, "tournament host", **{"game": "showdown"} | options)
    for member in members[1:]:
        await member.press(hall.board, "Join")
    if start:
        await members[0].press(hall.board, "Start")
        await hall.fake.advance_until(lambda: tables(hall))


def tables(hall):
    return [one for one in hall.threads if one.board]


async def managing(member, hall, label):
    return (await member.press((await member.press(hall.board, "Manage")).panel, label)).panel


async def award(member, hall, winner, table=1):
    ruling = (await member.choose(await managing(member, hall, "Award or replay"), "Tables", f"Table {table}")).panel
    return await member.press((await member.press(ruling, f"Award to {winner.name}")).panel, "Award the table")


async def play(world, hall):
    rng = random.Random(0)
    while not hall.finale:
        if not [one for one in tables(hall) if await take_turn(one.board, rng)]:
            await world.next_alarm()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"format": "knockout", "rounds": 3}, "Leave out rounds"),
        ({"game": "backstab", "best_of": 3}, "one game a round"),
        ({"name": "x" * 33}, "1 to 32"),
        ({"at": "19:30"}, "Add zone"),
        ({"zone": "UTC"}, "Add at"),
        ({"at": "today 9 am", "zone": "UTC"}, "has passed"),
    ],
)
async def test_options_that_cannot_be_played_are_refused_with_the_cause(hall, ada, options, cause):
    assert cause in (await ada.slash(hall, "tournament host", **{"game": "showdown"} | options)).private
    assert hall.board is None


async def test_it_is_refused_wherever_threads_cannot_be_made(world, hall, ada, bo):
    for place in (hall.thread(), world.home.voice()):
        assert "ordinary text channel" in (await ada.slash(place, "tournament host", game="showdown")).private
    busy = world.channel("busy")
    await bo.slash(busy, "munchkin start")
    assert (await ada.slash(busy, "tournament host", game="showdown")).message.controls == []
    await host(hall, [ada, bo], start=False)
    hall.deny("create_public_threads")
    assert "Create Public Threads" in (await ada.press(hall.board, "Start")).private


async def test_an_entrant_whose_table_the_server_has_no_room_for_is_refused(hall, six, monkeypatch):
    monkeypatch.setattr("cogs.competition.service.competitions.TABLES_A_SERVER", 2)
    await host(hall, six[:3], start=False)
    assert "would need 2" in (await six[3].press(hall.board, "Join")).private


async def test_one_with_a_time_starts_by_itself_and_its_host_need_not_play(world, hall, ada, bo, cy):
    start = world.time + DAY + 2 * HOUR
    await host(hall, [ada, bo, cy], start=False, at="Wednesday 3 pm", zone="paris", clock=HOUR)
    await ada.press(hall.board, "Leave")
    await world.crash(downtime=60)
    assert f"<t:{start:.0f}:R>" in hall.board.text
    await world.advance_until(lambda: "Check in" in hall.board.labels, 2 * DAY)
    for member in bo, cy:
        await member.press(hall.board, "Check in")
    await world.advance_until(lambda: tables(hall))
    assert start <= world.time < start + 10
    await world.advance(2 * HOUR)
    assert {*tables(hall)[0].board.mentions} == {bo, cy}
    assert "Stop" in (await ada.press(hall.board, "Manage")).panel.labels


async def test_one_with_a_time_keeps_room_for_its_tables_until_it_closes(world, hall, six, monkeypatch):
    monkeypatch.setattr("bot.sessions.live.quotas.TABLES_A_SERVER", 3)
    other = world.channel("other")
    await host(hall, six[:4], start=False, at="13:00", zone="UTC")
    assert "going or booked" in (await six[5].slash(other, "munchkin start")).private
    await world.crash()
    assert "going or booked" in (await six[5].slash(other, "munchkin start")).private
    await six[0].confirm(hall, "game stop")
    await six[5].slash(other, "munchkin start")
    assert other.board


async def test_a_pick_is_kept_for_the_next_round(world, hall, ada, bo, cy):
    await host(hall, [ada, bo, cy], game="backstab", rounds=2)
    (thread,) = tables(hall)
    for member in (ada, bo, cy):
        await member.choose(thread.board, "class", "Wizard")
    await award(world.moderator(), hall, bo)
    await world.advance_until(lambda: thread.board and "Round 2" in thread.board.text)
    session = await world.bot.house.tables.committed(world.bot.house.tables.here(thread.id))
    assert [pick.calling for pick in session.picks] == ["Wizard"] * 3


async def test_one_with_a_time_and_a_single_entrant_closes(world, hall, ada):
    await host(hall, [ada], start=False, at="13:00", zone="UTC")
    await world.advance(HOUR + 1)
    assert hall.board is None
    assert "Too few checked in" in hall.text


async def test_the_league_has_the_winner_and_the_games_but_not_the_hub(world, hall, ada, bo, cy):
    await host(hall, [ada, bo], format="knockout")
    await play(world, hall)
    (record,) = json.loads((await cy.slash(hall, "game export")).files[0].data)
    assert (record["rules"], {seat["name"] for seat in record["seats"]}) == ("showdown", {"Ada", "Bo"})
    profiles = {one: (await one.slash(hall, "profile")).private for one in (ada, bo)}
    winner, loser = sorted(profiles, key=lambda one: "Winner of 1 competition" not in profiles[one])
    assert "Won 1 of 1 game" in profiles[winner]
    assert "**Competitions** · won 0 of 1" in profiles[loser]
    assert f"**{winner.name}** 👤 · Showdown knockout" in (await cy.slash(hall, "tournament champions")).private
    assert winner.name in (await cy.slash(hall, "tournament standings")).private
    assert winner.name.encode() in (await cy.slash(hall, "game log")).files[0].data
    assert (await cy.slash(hall, "tournament bracket")).files[0].data.startswith(b"\x89PNG")

    await loser.press(hall.finale, "Rematch")
    for member in (cy, winner):
        await member.press(hall.board, "Join")
    await loser.press(hall.board, "Start")
    await world.advance_until(lambda: tables(hall))
    assert {*tables(hall)[0].board.mentions} == {loser, cy}, "the best rated has the bye"


async def test_a_latecomer_plays_the_next_round_and_a_withdrawal_is_asked_about(world, hall, ada, bo, cy):
    await host(hall, [ada, bo], rounds=2)
    assert tables(hall)[0].mention in (await ada.slash(hall, "tournament standings")).private
    assert "next round" in (await cy.press(hall.board, "Join")).private
    await bo.press((await bo.press(hall.board, "Withdraw")).panel, "Withdraw")
    await world.advance_until(lambda: any({*one.board.mentions} == {ada, cy} for one in tables(hall)))
    assert "nothing to withdraw from" in (await bo.press(hall.board, "Withdraw")).private
    await cy.confirm(hall, "game leave")
    assert "You have withdrawn." in (await cy.slash(hall, "tournament standings")).private


async def test_a_moderator_replays_removes_awards_and_stops(world, hall, ada, bo, cy):
    mod = world.moderator()
    await host(hall, [ada, bo, cy], game="backstab", rounds=2)
    assert "Only the host" in (await bo.press(hall.board, "Manage")).private
    first = tables(hall)[0].board
    ruling = (await mod.choose(await managing(mod, hall, "Award or replay"), "Tables", "Table 1")).panel
    await mod.press((await mod.press(ruling, "Replay")).panel, "Replay the table")
    await world.advance_until(lambda: tables(hall) and tables(hall)[0].board is not first)
    question = (await mod.choose(await managing(mod, hall, "Remove"), "Entrants", "Cy")).panel
    assert "is removed" in (await mod.press(question, "Remove")).text
    assert "You were removed" in (await cy.press(hall.board, "Join")).private

    left_open = (await mod.choose(await managing(mod, hall, "Award or replay"), "Tables", "Table 1")).panel.snapshot()
    assert "Table 1 goes to **Bo**" in (await award(mod, hall, bo)).text
    assert "Round 1 is over" in (await mod.press(left_open, "Award to Ada")).text
    await world.advance_until(lambda: tables(hall))
    await mod.press(await managing(mod, hall, "Stop"), "Stop the competition")
    await world.advance(5)
    assert (hall.board, tables(hall)) == (None, [])
    assert "Bo" not in (await ada.slash(hall, "tournament champions")).private


async def test_its_name_stays_text_and_is_erased_with_its_author(world, hall, ada, bo, cy):
    await host(hall, [ada, bo, cy], start=False, name="*Jam* @everyone")
    assert "Jam" in hall.board.text
    assert "*Jam*" not in hall.board.text
    await ada.click(asked := (await ada.slash(hall, "privacy delete")).panel, asked.controls[0]["custom_id"])
    await world.advance(5)
    assert "Jam" not in hall.board.text
    assert hall.pings == []


async def test_a_full_field_has_the_next_wait_and_can_all_be_managed_and_invited_back(world, hall):
    *field, late = world.members(*(f"Knight {nth:02}" for nth in range(65)))
    await host(hall, field, start=False, game="backstab")
    assert "number 1 on its waiting list" in (await late.press(hall.board, "Join")).private
    await field[0].press(hall.board, "Start")
    await world.advance_until(lambda: tables(hall))
    mod = world.moderator()
    question = await mod.choose(await managing(mod, hall, "Remove"), "51 to 64", "Knight 63")
    assert "Remove **Knight 63**?" in question.text
    asked = await field[0].slash(hall, "game stop")
    assert tables(hall)
    await field[0].press(asked.panel, "Stop")
    await field[0].press(hall.finale, "Rematch")
    assert hall.pings[0] is late  # Told at the start that no place came free.
    assert {*hall.pings[1:]} == {*field[1:]}


async def test_the_weekly_cup_can_be_a_competition_for_season_points(world, hall, ada, bo):
    mod, when = world.moderator(), {"day": "Tuesday", "time": "13:00", "zone": "UTC", "signup": 60}
    assert "Add game" in (await mod.slash(hall, "settings cup set", **when, format="knockout")).private
    await mod.slash(hall, "settings cup set", **when)
    await world.advance(5)
    arranged = await mod.slash(hall, "settings cup set", **when, game="showdown", rounds=1)
    assert "A Showdown Swiss, over 1 round." in arranged.private
    await world.advance(5)
    for member in (ada, bo):
        await member.press(hall.board, "Join")
    await world.crash()
    await world.advance_until(lambda: "Check in" in hall.board.labels, HOUR)
    for member in ada, bo:
        await member.press(hall.board, "Check in")
    await world.advance_until(lambda: tables(hall))
    await play(world, hall)
    winner = ada if "**Ada** wins" in hall.finale.text else bo
    profile = (await winner.slash(hall, "profile")).private
    assert all(part in profile for part in ("Holder of the Cup", "10 pts, won 1 of 1"))
    assert "Weekly cups" in (await ada.slash(hall, "tournament champions")).private
    hall.deny("create_public_threads")
    assert "Create Public Threads" in (await mod.slash(hall, "settings show")).private


async def test_one_that_is_a_day_away_keeps_no_casual_game_out_until_it_is_near(world, hall, six, monkeypatch):
    monkeypatch.setattr("bot.sessions.live.quotas.TABLES_A_SERVER", 3)
    other = world.channel("other")
    await host(hall, six[:4], start=False, at="in 24 hours", zone="UTC")
    await six[5].slash(other, "munchkin start")
    assert other.board
    await world.advance(22 * HOUR)
    assert "going or booked" in (await six[5].slash(world.channel("third"), "munchkin start")).private
