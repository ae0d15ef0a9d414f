"""A game has one result: whoever forfeits cannot win it, and cannot keep another from winning it."""

import json
import random

import pytest
from click.testing import CliRunner

from bot.cli.replay import replay
from bot.games.timeline import Point, Timeline
from bot.render.story import narrator_at
from bot.sessions.chances.forfeits import with_forfeits
from bot.sessions.notes import Vacated
from cogs.watch.cards.headlines import Headlines
from tests.chat.stored import query
from tests.cogs.competition.test_competition_hosting import host as host_competition
from tests.cogs.watch.menu import back_from


async def showdown(hall, ada, bo):
    await ada.slash(hall, "duel challenge", opponent=bo)
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    for member in (ada, bo):
        await member.press(hall.board, "Strike")


async def munchkin(world, hall, host, *guests, **options):
    await host.slash(hall, "munchkin start", **options)
    for guest in guests:
        await guest.press(hall.board, "Join")
    await host.press(hall.board, "Start")
    session = world.bot.house.tables.by_channel[hall.id].session
    await world.advance_until(lambda: session.number > 1)
    return session


def verdicts(world):
    return dict(query(world, "SELECT user_id, verdict FROM league_results"))


async def replayed(hall, member, tmp_path, *flags):
    (file := tmp_path / "record.json").write_bytes((await member.slash(hall, "game export")).files[0].data)
    return CliRunner().invoke(replay, [str(file), *flags]).output


@pytest.mark.parametrize("command", ["game leave", "game stop"])
async def test_quitting_a_duel_is_resigning_and_everything_says_so(world, hall, ada, bo, cy, command, tmp_path):
    await showdown(hall, ada, bo)
    seat = world.bot.house.tables.by_channel[hall.id].session.seat_of(bo.id)
    card = (await cy.press(hall.board, "Watch")).panel
    card = await back_from(cy, card, "Bo")
    await ada.confirm(hall, command)
    await world.advance(10)
    assert "Ada resigns, so **Bo** wins" in hall.text
    assert verdicts(world) == {ada.id: "forfeited", bo.id: "won"}
    changes = dict(query(world, "SELECT user_id, rating_change FROM league_results"))
    assert changes[bo.id] > 0 > changes[ada.id]
    assert "**Winner:** Bo" in card.text
    assert "You were right" in card.text
    await world.restart()
    result = json.loads(await replayed(hall, cy, tmp_path, "--json"))
    assert (result["finished"], result["winner"]) == (True, seat)
    assert "Ada resigns, so Bo wins" in await replayed(hall, cy, tmp_path)


async def test_a_game_resigned_before_its_first_turn_has_no_recap(world, hall, ada, bo):
    await ada.slash(hall, "duel challenge", opponent=bo)
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    await ada.confirm(hall, "game leave")
    await world.advance(10)
    assert hall.text.count("Ada resigns") == 1
    assert "Recap" not in hall.messages[-1].labels


async def test_a_resignation_is_no_turning_point(world, hall, ada, bo):
    await showdown(hall, ada, bo)
    await ada.confirm(hall, "game leave")
    await world.advance(10)
    recap = (await bo.press(hall.messages[-1], "Recap")).private
    assert "How it went" in recap
    assert "→ 100%" not in recap
    assert hall.text.count("Ada resigns") == 1


async def test_a_leavers_chances_do_not_pass_to_the_fallen(world, hall, ada, bo, cy):
    session = await munchkin(world, hall, ada, bo, cy)
    await ada.confirm(hall, "game leave")
    leaver = next(event.seat for event in session.log if isinstance(event, Vacated))
    rival, place = (leaver + 1) % 3, len(session.log)
    shared = tuple(0.5 * (seat in (leaver, rival)) for seat in range(3))
    sure = tuple(float(seat == leaver) for seat in range(3))
    timeline = with_forfeits(Timeline((Point(1, 1, 0, 0, shared), Point(2, 2, 1, place, sure))), session)
    assert timeline.latest.chances == tuple(float(seat == rival) for seat in range(3))
    headlines = Headlines(narrator_at(session, session.game))
    headlines.read(session.log)
    assert "Ada has left" in headlines.between(0, place)


async def test_a_leaver_whose_bot_comes_first_is_last(world, hall, ada, bo, cy, tmp_path):
    session = await munchkin(world, hall, ada, bo, cy, deck=("deck.txt", "Goblin\n" * 5), shuffle=False)
    seated = [{one.name: one for one in (ada, bo, cy)}[name] for name in session.names()]
    first = seated[0]
    await first.confirm(hall, "game leave")
    card = (await world.member("Gus").press(hall.board, "Watch")).panel
    assert f"**0%** {first.name}" in card.text
    await world.play_out(hall, random.Random(1))
    by_the_rules = session.game.outcome()
    assert by_the_rules.winners == [0]
    second = seated[by_the_rules.places.index(2)]
    assert f"🥇 **{second.name}**" in hall.text
    assert (verdicts(world)[first.id], verdicts(world)[second.id]) == ("forfeited", "won")
    result = json.loads(await replayed(hall, ada, tmp_path, "--json"))
    assert (result["winner"], result["standings"][-1]["name"]) == (seated.index(second), first.name)


async def test_a_host_who_stops_a_larger_game_comes_last_and_another_wins(world, hall, ada, bo, cy):
    await munchkin(world, hall, ada, bo, cy, rules="backstab")
    await ada.confirm(hall, "game stop")
    assert hall.board is None
    found = verdicts(world)
    assert (found.pop(ada.id), sorted(found.values())) == ("forfeited", ["lost", "won"])


@pytest.mark.parametrize("command", ["game kick", "settings bar"])
async def test_a_moderator_cannot_put_out_their_own_opponent(world, hall, bo, command):
    moderator = world.moderator()
    await showdown(hall, moderator, bo)
    assert "playing against that member" in (await moderator.slash(hall, command, member=bo)).private
    assert hall.board


async def test_leaving_asks_first_and_a_second_click_does_nothing(world, hall, ada, bo, cy):
    session = await munchkin(world, hall, ada, bo, cy)
    question = (await bo.slash(hall, "game leave")).panel
    assert session.seats_of(bo.id)
    leave = question.button("Leave")["custom_id"]
    await bo.click(question, leave)
    told = len(session.log)
    await bo.click(question, leave)
    assert (session.seats_of(bo.id), len(session.log)) == ([], told)


async def test_leaving_a_hub_is_called_leaving_the_competition(hall, six):
    await host_competition(hall, six[:4], format="knockout")
    assert "You have left the competition." in (await six[1].confirm(hall, "game leave")).text
