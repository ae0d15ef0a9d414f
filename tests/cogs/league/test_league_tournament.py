"""Cups, predictions, the roll of champions, and leaderboards too long for one page."""

import re

import pytest

from bot.games.game import LONG_ODDS
from bot.games.tournament.classic import Classic as Tournament
from bot.games.tournament.entry import Options
from bot.sessions import lobby
from bot.sessions.competition import Competition
from bot.sessions.lobby import Entry
from bot.sessions.opening import Opening
from bot.sessions.session import Person
from cogs.tournament.predictions import predict
from tests.cogs.league.quick import quick_games  # noqa: F401
from tests.harness.world import START


async def cup(world, hall, names, pace="instant", size=None):
    tables = world.bot.house.tables
    opening = Opening(Tournament, Options(size), pace, competition=Competition(int(world.time) + 60))
    table = await tables.open(opening, hall.guild.id, hall.id, Person(0, "The Jester"))
    async with tables.change(table) as session:
        for nth, name in enumerate(names, 1):
            lobby.join(session, Person(nth, name), Entry())
    await world.advance_until(lambda: not tables.is_live(table), 20_000)
    return hall.messages[-1]


async def test_a_cup_gives_season_points_and_is_set_apart_on_the_roll(world, hall, ada, bo):
    assert "No tournament" in (await ada.slash(hall, "tournament champions")).private
    finale = await cup(world, hall, ["*Al*", "Bea", "Cat", "Dot"], size=1)
    winner = re.search(r"Season points\*\*\n(\S+) · \*\*\+10\*\*", finale.text)[1]
    assert f"**Cupbearer** · {winner}" in finale.text
    season = (await ada.slash(hall, "leaderboard", board="Cup season")).private
    assert re.findall(r"(\d+) pts", season) == ["10", "7", "5", "5"]
    assert season.count("🥉") == 2
    assert r"\*Al\*" in season
    assert "The Jester" not in season
    await ada.slash(hall, "tournament start", pace="instant")
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    await world.advance(60)
    assert re.search(r"\d+ (right out )?of 3\b", hall.text.split("Season points")[1]), "he gives his record"
    cups, others = (await ada.slash(hall, "tournament champions")).private.split("Other tournaments")
    assert f"**{winner}** 👤" in cups
    assert f"<t:{int(START)}" not in others
    assert "2 members" in others


async def test_a_full_cup_still_ends_in_one_message(world, hall):
    await cup(world, hall, [f"{nth:_>32}" for nth in range(256)])
    finale = await cup(world, hall, [f"{nth:*>32}" for nth in range(256)])
    for message in (hall.finale, finale):
        assert all(part in message.text for part in ("Champion of 256", "Season points", "Achievements"))
        assert message.files
        assert "Rematch" in message.labels


async def test_pages_list_everyone_once_in_both_directions_and_survive_a_restart(world, hall, ada):
    names = [f"Knight{nth}" for nth in range(25)]
    await cup(world, hall, names)
    message = (await ada.slash(hall, "leaderboard")).message
    pages = [message.text]
    await world.restart()
    for _ in range(2):
        await ada.press(message, "Next")
        pages.append(message.text)
    assert sorted(re.findall(r"Knight\d+", "".join(pages))) == sorted(names)
    for page in reversed(pages[:2]):
        await ada.press(message, "Previous")
        assert message.text == page
    with pytest.raises(AssertionError, match="Predictions"):  # Nobody has called a winner, so it is not offered.
        await ada.choose(message, "Another board", "Predictions")
    await ada.choose(message, "Another board", "Cup season")
    assert "Cup season · All time" in message.text
    assert "Knight" not in (await ada.slash(world.guild().channel(), "leaderboard")).private


@pytest.mark.parametrize("erased", [False, True])
async def test_a_spectator_scores_unless_erased(world, hall, ada, bo, erased):
    await ada.slash(hall, "tournament start", per_bracket=1, pace="quick")
    await ada.press(hall.board, "Start")
    await bo.click(hall.board, next(one["custom_id"] for one in hall.board.controls if "predict" in one["custom_id"]))
    if erased:
        await world.bot.database.write(("DELETE FROM predictions WHERE user_id = ?", (bo.id,)))
    await world.advance(600)
    assert ("of 1 call" in (await ada.slash(hall, "leaderboard", board="Predictions")).private) != erased
    assert "Bo" not in (await ada.slash(hall, "leaderboard")).private


async def test_an_oracle_beats_the_jester_over_five_calls_and_a_long_shot_needs_one(world, hall, six):
    ada, seer, parrot, dabbler, dunce, _ = six
    await ada.slash(hall, "tournament start", per_bracket=16, pace="quick")
    await ada.press(hall.board, "Start")
    tables = world.bot.house.tables
    table = tables.here(hall.id)
    session = table.session
    twin = session.mode(session.seed, session.content, session.options, session.picks)
    while twin.prompt():
        twin.step()
    contests = twin.outcome().contests
    upset = next(nth for nth, one in enumerate(contests) if one.chance < LONG_ODDS and one.winner != one.favourite)
    five = [upset, *[nth for nth, one in enumerate(contests) if one.winner == one.favourite][:4]]
    for nth in sorted(five):
        await world.advance_until(lambda nth=nth: session.game.contest() == nth)
        sides = {seer: contests[nth].winner, parrot: contests[nth].favourite, dunce: 1 - contests[nth].winner}
        for member, side in (sides | ({dabbler: sides[seer]} if nth != five[-1] else {})).items():
            await predict(tables, table, Person(member.id, member.name), nth, side)
    await world.advance_until(lambda: not tables.is_live(table), 20_000)
    assert "**Oracle** · 1 spectator" in hall.finale.text
    assert "**Long Shot** · 2 spectators" in hall.finale.text
    rows = await world.bot.database.read("SELECT user_id, feat FROM league_achievements WHERE user_id <> ?", ada.id)
    assert set(rows) == {(seer.id, "oracle"), (seer.id, "long_shot"), (dabbler.id, "long_shot")}


async def test_no_points_earn_no_medal(world, hall, ada):
    await cup(world, hall, ["Al"])
    assert "**1st** Al · **0 pts**" in (await ada.slash(hall, "leaderboard")).private


async def test_an_empty_month_does_not_deny_earlier_cups(world, hall, ada):
    await cup(world, hall, ["Al", "Bea"])
    await world.advance(31 * 86_400)
    answer = await ada.slash(hall, "leaderboard", board="Cup season", period="this month")
    assert "Nobody is on this board for the month" in answer.private
