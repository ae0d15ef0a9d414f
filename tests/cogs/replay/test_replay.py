"""/game replay: its pages, who may open it, and sharing."""

import random
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.chat.transport.custom_ids import custom_id
from bot.games.munchkin.backstab.cards import Content
from cogs.replay import service as replays
from cogs.replay.store import Played
from tests.chat.munchkin_table import begin, gather, mover
from tests.chat.stored import query

DAY = 86_400
LAST_RELEASE = Path(__file__).parents[2] / "fixtures" / "format-4.sqlite"


async def played(hall, *members):
    """Play a game that is over in two draws."""
    await begin(hall, *members, card="Dragon")
    await hall.fake.play_out(hall)
    return str(query(hall.fake, "SELECT id FROM sessions WHERE channel_id = ?", hall.id)[0][0])


async def viewer_of(member, hall, **options):
    answer = await member.slash(hall, "game replay", **options)
    assert answer.panel, answer.text
    return answer.panel


async def offered(member, hall, typed=""):
    return [one["value"] for one in (await member.autocomplete(hall, "game replay", game=typed)).choices]


async def test_a_replay_steps_both_ways_in_private_and_outlives_a_restart(world, hall, ada, bo, cy):
    await played(hall, ada, bo)
    posted, viewer = len(hall.messages), await viewer_of(cy, hall)
    first = viewer.text
    assert "Previous" not in viewer.labels
    await world.restart()
    await cy.press(viewer, "Next")
    assert "page 2 of" in viewer.text
    await cy.press(viewer, "Previous")
    assert viewer.text == first
    await cy.choose(viewer, "Jump", "The end")
    assert "Next" not in viewer.labels
    assert len(hall.messages) == posted


async def test_a_finales_replay_button_opens_a_private_viewer_and_leaves_the_finale_alone(hall, ada, bo, cy):
    game = await played(hall, ada, bo)
    finale = hall.finale.text
    assert "page 1 of" in (await cy.click(hall.finale, custom_id(int(game), 0, "replay"))).private
    assert hall.finale.text == finale


async def test_a_false_friend_is_revealed_but_only_once_the_game_is_over(hall, ada, bo, cy, monkeypatch):
    def only_betrayals(content):
        return [name for name, trick in content.tricks.items() if trick.effect == "betray"] * 20

    monkeypatch.setattr(Content, "trick_pile", only_betrayals)
    await gather(hall, ada, bo, rules="backstab")
    await ada.press(hall.board, "Start")
    hero = mover(hall)
    await hero.press(hall.board, "Open door")
    sly = bo if hero is ada else ada
    await sly.choose((await sly.press(hall.board, "My hand")).panel, "false offer", "for free")
    ((live,),) = query(hall.fake, "SELECT id FROM sessions")
    assert await offered(cy, hall) == []
    assert "no finished game" in (await cy.slash(hall, "game replay")).private
    assert "not over yet" in (await cy.slash(hall, "game replay", game=str(live))).private
    await ada.confirm(hall, "game stop")
    viewer = await viewer_of(cy, hall)
    assert f"{hero.name} holds False Friend" in viewer.text
    await cy.choose(viewer, "Jump", "The end")
    assert f"**{sly.name}**'s offer is false" in viewer.text


async def test_only_those_who_see_the_channel_are_offered_its_game_at_every_click(world, hall, ada, bo, cy):
    game, porch = await played(hall, ada, bo), world.channel("porch")
    assert await offered(cy, porch, "munchkin ADA") == [game]
    assert await offered(cy, porch, "duel") == []
    viewer = await viewer_of(cy, porch)
    hall.deny("view_channel", member=cy)
    assert await offered(cy, porch) == []
    assert "cannot see" in (await cy.slash(porch, "game replay", game=game)).private
    assert "cannot see" in (await cy.press(viewer, "Next")).private
    assert "cannot be replayed" in (await ada.slash(world.guild().channel(), "game replay", game=game)).private


@pytest.mark.parametrize("private", [False, True])
async def test_an_archived_threads_game_is_offered_outside_it_unless_the_thread_is_private(hall, ada, bo, private):
    thread = hall.thread(private=private)
    game = await played(thread, ada, bo)
    thread.archive()
    assert await offered(ada, hall) == ([] if private else [game])
    assert await viewer_of(ada, thread)


@pytest.mark.parametrize(("typed", "cause"), [("9" * 30, "cannot be replayed"), ("@everyone", "No recent game")])
async def test_a_game_that_is_not_there_gets_a_plain_answer(hall, ada, typed, cause):
    assert cause in (await ada.slash(hall, "game replay", game=typed)).private


@pytest.mark.settings(keep_logs_days=1)
async def test_a_dropped_log_gets_a_plain_answer(world, hall, ada, bo):
    await played(hall, ada, bo)
    viewer = await viewer_of(ada, hall)
    await world.advance(2 * DAY)
    assert "no longer kept" in (await ada.press(viewer, "Next")).private


async def test_pages_are_worked_out_once_until_an_erasure(world, hall, ada, bo, monkeypatch):
    await played(hall, ada, bo)
    calls, pages_of = [], replays.pages_of
    monkeypatch.setattr(replays, "pages_of", lambda *given: calls.append(given) or pages_of(*given))
    viewer = await viewer_of(ada, hall)
    await ada.press(viewer, "Next")
    assert "Bo" in viewer.text
    assert len(calls) == 1
    await world.bot.house.erasure.erase(bo.id)
    await ada.press(viewer, "Previous")
    assert "Someone" in viewer.text
    assert not re.search(r"\bBo\b", viewer.text)


async def test_a_shared_page_has_no_controls_and_reaches_no_wider_audience(world, hall, ada, bo):
    ada.roles = bo.roles = [staff := world.home.role("Staff")]
    hall.keep_to(staff)
    game, porch = await played(hall, ada, bo), world.channel("porch")
    assert "Share it where it was played" in (await ada.press(await viewer_of(ada, porch), "Share")).private
    assert porch.messages == []
    viewer = await viewer_of(ada, hall)
    shared = (await ada.press(viewer, "Share")).message
    assert (shared.private, shared.controls, shared.embeds) == (False, [], viewer.embeds)
    assert f"/game replay game:{game}" in shared.text
    assert "3 a minute" in [(await ada.press(viewer, "Share")).private for _ in range(3)][-1]
    hall.deny("send_messages", member=bo)
    assert "cannot send" in (await bo.press(await viewer_of(bo, hall), "Share")).private


async def test_a_competitions_game_is_replayed_from_its_hub(world, hall, ada, bo, cy):
    await ada.slash(hall, "tournament host", game="showdown", format="knockout")
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    (table,) = await world.advance_until(lambda: [one for one in hall.threads if one.board])
    await world.play_out(table, random.Random(0), until=lambda: "What next" in table.text)
    viewer = await viewer_of(cy, hall)
    assert "Table 1" in viewer.text
    assert re.search(r"Ada chooses \*\*.+", viewer.text)
    await cy.choose(viewer, "turning point", viewer.select()["options"][0]["value"])
    assert re.search(r"Turning point:\*\* (Ada|Bo) \d+% → \d+%", viewer.text)
    podium = await world.advance_until(lambda: hall.finale)
    assert "Table 1" in (await cy.press(podium, "Replay")).panel.text


@pytest.mark.sqlite
async def test_the_last_releases_games_replay_in_every_ruleset(world, hall, ada, tmp_path):
    await world.stop()
    shutil.copy(LAST_RELEASE, database := tmp_path / "old.db")
    with closing(sqlite3.connect(database)) as connection, connection:
        moved = "UPDATE sessions SET guild_id = ?, channel_id = ? WHERE ended_at IS NOT NULL"
        connection.execute(moved, (world.home.id, hall.id))
        connection.execute("DELETE FROM deliveries")
    world.time += DAY
    await world.start(database=str(database))
    games = await offered(ada, hall)
    assert len(games) == 7
    for game in games:
        viewer = await viewer_of(ada, hall, game=game)
        await ada.press(viewer, "Next")
        assert len(viewer.embeds) == 2
        await ada.choose(viewer, "Jump", viewer.select()["options"][-1]["value"])
        assert "Previous" in viewer.labels


@pytest.mark.parametrize(
    ("typed", "found"),
    [("round 1 table 4", ["14"]), ("Table 1, Round4", ["41"]), ("round 1", ["14"]), ("round 2 table 2", [])],
)
async def test_a_round_and_a_table_are_each_matched_with_their_own_number(hall, ada, monkeypatch, typed, found):
    async def recent(*_):
        return [
            Played(int(f"{nth}{table}"), "duel", "showdown", "finished", 0, hall.id, hall.id, nth, table)
            for nth, table in [(10, 4), (4, 1), (1, 4)]
        ]

    monkeypatch.setattr("cogs.replay.store.recent", recent)
    assert await offered(ada, hall, typed) == found
