"""/privacy: a member's own copy, and their erasure from games old and live."""

import json
import random

import pytest

from bot.chat.house import stored_tables
from bot.client import PLUGINS
from bot.content.records import open_record
from bot.games.record import replay
from bot.render.voice import OwnLines
from bot.store import personal
from bot.store.database import Database
from cogs.jester import store as jester
from tests.chat.munchkin_table import begin, gather
from tests.chat.stored import outsider, query, traces
from tests.cogs.league.quick import quick_games  # noqa: F401
from tests.cogs.tournament.test_tournament import make_fighter, predict

TYPED = ("Xanthippe", "Xerxes", "Xiphos", "Xenomorph")
SETUP = {
    "party": [{"name": name, "class": "Knight", "hp": 90, "defense": 2} for name in TYPED[:2]],
    "weapons": [{"name": TYPED[2], "kind": "Sword", "damage": 9, "weight": 9}],
    "enemies": [{"name": TYPED[3], "hp": 60, "defense": 1, "weight": 30, "damage": 4}],
}
RULESETS = {
    "munchkin": ("munchkin start", {}),
    "backstab": ("munchkin start", {"rules": "backstab"}),
    "tournament": ("tournament start", {"per_bracket": 1}),
    "battle": ("battle start", {"file": ("setup.json", json.dumps(SETUP))}),
    "gauntlet": ("battle start", {"rules": "gauntlet"}),
    "duel": ("duel start", {}),
    "showdown": ("duel challenge", {}),
}
every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


@pytest.fixture
def zeb(world):
    return world.member("Zebedee")


async def start(hall, ruleset, host, guest):
    command, options = RULESETS[ruleset]
    await host.slash(hall, command, **options | ({"opponent": guest} if ruleset == "showdown" else {}))
    if "Join" in hall.board.labels:
        await guest.press(hall.board, "Join")
    if "Start" in hall.board.labels:
        await host.press(hall.board, "Start")


async def erase(member, channel):
    warning = (await member.slash(channel, "privacy delete")).panel
    await member.press(warning, "Delete my data")
    assert "is deleted" in warning.text


async def export(member, channel):
    answer = await member.slash(channel, "privacy export")
    assert not answer.public
    assert answer.files[0].name.endswith(".json")
    return answer.files[0].data.decode()


async def log_of(member, hall):
    return (await member.slash(hall, "game log")).files[0].data.decode()


async def test_an_export_has_every_servers_rows_and_nobody_elses_id(world, hall, zeb, bo):
    far = world.guild().channel()
    await make_fighter(zeb, far, "Halberd")
    await start(hall, "battle", zeb, bo)
    await world.play_out(hall, random.Random(1))
    await start(far, "showdown", bo, zeb)
    await world.play_out(far, random.Random(1))
    text = await export(zeb, hall)
    whole = json.loads(text)
    assert (whole["format"], whole["user_id"]) == (1, str(zeb.id))
    rows = {name: part["rows"] for name, part in whole["data"].items()}
    assert [(game["guild_id"], game["game"], game["host"]) for game in rows["games"]] == [
        (str(hall.guild.id), "battle", True),
        (str(far.guild.id), "duel", False),
    ]
    assert "attack" in rows["games"][0]["seats"][0]["moves"]
    assert {label["name"] for label in rows["labels"]} == set(TYPED)
    assert rows["fighters"][0]["weapon"] == "Halberd"
    assert {(pair["user_id"], pair["rival_id"]) for pair in rows["league_pairs"]} == {(str(zeb.id), "another member")}
    assert str(bo.id) not in text
    assert str(zeb.id) not in await export(bo, hall)


async def test_nothing_goes_until_the_red_button_is_pressed(world, hall, zeb):
    await make_fighter(zeb, hall, "Halberd")
    warning = (await zeb.slash(hall, "privacy delete")).panel
    assert warning.button("Delete my data")["style"] == 4
    assert "backups, are not rewritten" in warning.text
    await zeb.press(warning, "Keep it")
    assert not warning.controls
    assert traces(world, zeb)
    await erase(zeb, hall)
    assert traces(world, zeb) == []
    assert not any(part["rows"] for part in json.loads(await export(zeb, hall))["data"].values())


@every_ruleset
async def test_an_old_game_loses_the_member_and_stays_whole_for_the_others(world, hall, zeb, bo, ruleset):
    await start(hall, ruleset, zeb, bo)
    finale = await world.play_out(hall, random.Random(1))
    before = json.loads((await bo.slash(hall, "game export")).files[0].data)
    await erase(zeb, world.guild().channel())
    assert traces(world, zeb, *TYPED) == []
    record = json.loads((await bo.slash(hall, "game export")).files[0].data)
    assert [seat["name"] for seat in record["seats"]] == [
        seat["name"].replace("Zebedee", "Someone") for seat in before["seats"]
    ]
    assert (record["options"] == before["options"]) == (ruleset != "battle")
    game, _, moves = open_record(record)
    assert list(replay(game, moves))
    assert game.prompt() is None
    assert "Zebedee" not in await log_of(bo, hall)
    await bo.press(finale, "Rematch")
    if "Start" in hall.board.labels:
        await bo.press(hall.board, "Start")
    await world.play_out(hall, random.Random(2))
    assert traces(world, zeb, *TYPED) == []


@every_ruleset
async def test_a_live_seat_is_forfeited_and_the_end_writes_nothing_back(world, hall, zeb, bo, ruleset):
    await start(hall, ruleset, zeb, bo)
    await world.advance(3)
    await erase(zeb, hall)
    assert traces(world, zeb, *TYPED) == []
    assert not any(word in (hall.board or hall.finale).text for word in ("Zebedee", str(zeb.id), *TYPED))
    await world.play_out(hall, random.Random(1))
    assert "ran out of time" not in await log_of(bo, hall)
    assert traces(world, zeb, *TYPED) == []


async def test_erased_labels_stay_distinct_through_edits_and_restarts(world, hall, zeb, bo):
    await zeb.slash(hall, "battle start", **RULESETS["battle"][1])
    await bo.press(hall.board, "Join")
    await erase(zeb, hall)
    panel = (await bo.press(hall.board, "Set-up")).panel
    await bo.submit(await bo.press(panel, "Add enemy"), name="Rat", hp="9", defense="1", weight="30", damage="6")
    await world.restart()
    await bo.press(hall.board, "Start")
    await bo.confirm(hall, "game stop")
    options = json.loads((await bo.slash(hall, "game export")).files[0].data)["options"]
    names = [one["name"] for part in options.values() for one in part]
    assert names == ["Nameless 1", "Nameless 2", "Nameless 3", "Rat", "Nameless 4"]


@pytest.mark.pictures
async def test_a_board_is_given_its_picture_anew(world, hall, zeb, bo, monkeypatch):
    monkeypatch.undo()  # So that the picture is really drawn.
    await start(hall, "battle", zeb, bo)
    before = hall.board.files[0].data
    await erase(zeb, hall)
    assert hall.board.files[0].data != before


async def test_a_lobby_passes_to_the_next_member_or_closes(world, hall, zeb, bo):
    alone = world.channel()
    await gather(hall, zeb, bo)
    await gather(alone, zeb)
    await erase(zeb, hall)
    assert "👑 **Bo**" in hall.board.text
    assert "Players · 1 of" in hall.board.text
    assert alone.board is None
    await zeb.press(hall.board, "Join")
    assert "Zebedee" in hall.board.text


async def test_an_invitation_goes(world, hall, zeb, bo):
    await bo.slash(hall, "duel challenge", opponent=zeb)
    await erase(zeb, hall)
    assert "Waiting for" not in hall.board.text
    assert str(zeb.id) not in hall.text
    assert traces(world, zeb) == []


async def test_a_live_prediction_and_uploaded_lines_go(world, hall, zeb, bo):
    await world.bot.database.write(jester.put_lines(hall.guild.id, zeb.id, {"tournament": {"x": ["Xyzzy"]}}))
    await bo.slash(hall, "tournament start", per_bracket=1)
    await bo.press(hall.board, "Start")
    await world.advance_until(lambda: any(":predict:" in one["custom_id"] for one in hall.board.controls))
    await predict(zeb, hall.board, 0)
    await erase(zeb, hall)
    assert world.bot.house.tables.here(hall.id).session.attached[OwnLines] == {}
    await world.advance_until(lambda: hall.finale)
    assert "Zebedee" not in hall.text
    assert traces(world, zeb, "Xyzzy") == []


async def test_a_thread_offer_does_not_bring_the_member_back(world, hall, zeb, bo):
    await gather(hall, bo)
    offer = (await bo.slash(hall, "duel challenge", opponent=zeb)).panel
    await erase(zeb, hall)
    assert "lapsed" in (await bo.press(offer, "Open another table in a thread")).private


async def test_a_last_message_that_is_still_on_its_way_loses_the_name(world, hall, zeb, bo):
    await begin(hall, zeb, bo)
    hall.deny("view_channel")
    tables = world.bot.house.tables
    await tables.end(tables.here(hall.id), "stopped")
    await erase(zeb, world.channel())
    hall.allow()
    await world.advance_until(lambda: hall.finale)
    assert "Zebedee" not in hall.finale.text


@pytest.mark.sqlite
async def test_the_log_is_wiped_once_a_backup_has_finished_reading(world, hall, zeb):
    await make_fighter(zeb, hall, "Halberd")
    with outsider(world) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM fighters").fetchall()
        await erase(zeb, hall)
        assert traces(world, zeb)
    await world.advance(5)
    assert traces(world, zeb) == []
    assert [(world.bot.scheduler.next_at,)] == query(world, "SELECT lapses_at FROM erasures")


def erase_elsewhere(world, member):
    for sql, values in personal.erase(Database(world.settings.database, tables=stored_tables(PLUGINS)), member.id):
        query(world, sql, *values)


async def test_an_erasure_made_while_the_bot_is_down_is_applied_at_start_up(world, hall, zeb, bo):
    await begin(hall, zeb, bo)
    await world.stop()
    erase_elsewhere(world, zeb)
    await world.start()
    assert "Someone resigns" in hall.text


@pytest.mark.settings(shard_count=1, shard_ids=(0,))
async def test_another_processs_erasure_is_never_undone_and_is_applied_within_seconds(world, hall, zeb, bo):
    await start(hall, "battle", zeb, bo)
    erase_elsewhere(world, zeb)
    assert "try again" in (await world.moderator().confirm(hall, "game stop")).private
    await world.advance(4)
    assert "Zebedee" not in hall.board.text
    await bo.confirm(hall, "game stop")
    assert not any(part["rows"] for part in json.loads(await export(zeb, hall))["data"].values())


async def test_exports_and_scrubs_come_at_most_once_a_minute(world, hall, ada, monkeypatch):
    engine, scrubs = world.bot.database.engine, []
    scrub = engine.scrub
    monkeypatch.setattr(engine, "scrub", lambda: scrubs.append(world.time) or scrub())
    for _ in range(3):
        await erase(ada, hall)
    assert (await ada.slash(hall, "privacy export")).files
    assert "exports is 1 a minute" in (await ada.slash(hall, "privacy export")).private
    await world.advance(600)
    assert scrubs == [scrubs[0], scrubs[0] + 60]
    assert (await ada.slash(hall, "privacy export")).files
