"""A finished game adds to albums, quests and renown exactly once."""

import pytest

from bot.errors import StoreError
from bot.sessions.notes import SeatTaken, Vacated
from bot.store import transfer
from bot.store.database import Database
from cogs.league.calendar import Calendar
from cogs.progress import counting, filling, finale, renown, store
from cogs.progress.played import parts_played
from cogs.progress.quests.week import quests_of, week_of
from tests.chat.stored import query
from tests.cogs.rushing import rush

DAY = 86_400


@pytest.fixture(autouse=True)
def every_game_gains(monkeypatch):
    """Make each game worth one card and one step of each quest, however the dice fall."""
    monkeypatch.setattr(counting, "cards_earned", lambda _: {"card"})
    monkeypatch.setattr(filling, "cards_earned", lambda played: {f"game {played.session.id}"})
    monkeypatch.setattr(counting, "progress_made", lambda *_: 1)
    monkeypatch.setattr("bot.sessions.live.quotas.Quotas.check", lambda *_: None)


async def begin(hall, member):
    await member.slash(hall, "duel challenge")
    if "Start" in hall.board.labels:
        await member.press(hall.board, "Start")


async def duel(world, hall, member):
    await begin(hall, member)
    return await rush(world, hall)


def renown_today(world):
    return [amount for (amount,) in query(world, "SELECT day_renown FROM progress_renown")]


async def test_a_game_against_a_bot_is_told_in_one_line_and_shows_on_the_profile(world, hall, ada):
    await duel(world, hall, ada)
    [line] = [line for line in hall.finale.text.splitlines() if "✨" in line]
    assert "Ada: 1 album card" in line
    await world.crash()
    assert renown_today(world) == [10]
    amount = await renown.of(world.bot.house.database, hall.guild.id, ada.id)
    profile = (await ada.slash(hall, "profile")).messages[-1]
    assert {"Album", "Quests"} <= set(profile.labels)
    assert f"with {amount} renown" in profile.text


async def test_a_game_whose_count_fails_is_counted_once_after_a_kill(world, hall, ada, monkeypatch):
    async def unreachable(*_):
        raise StoreError("The database is away.")

    with monkeypatch.context() as patch:
        patch.setattr(store, "standings_at", unreachable)
        await duel(world, hall, ada)
    assert renown_today(world) == []
    for _ in range(2):
        await world.crash()
        await world.advance(10)
        assert renown_today(world) == [10]


async def test_a_week_that_ends_while_the_bot_is_down_starts_afresh(world, hall, ada):
    await duel(world, hall, ada)
    first = week_of(Calendar(), world.bot.scheduler.now())
    await begin(hall, ada)
    await world.restart(downtime=7 * DAY)
    await rush(world, hall)
    second = week_of(Calendar(), world.bot.scheduler.now())
    assert first < second
    for week in (first, second):
        progress = await store.quest_progress(world.bot.house.database, hall.guild.id, ada.id, week)
        assert progress == {quest.key: 1 for quest in quests_of(hall.guild.id, week)}
    assert renown_today(world) == [10]


async def test_a_quest_pays_once_and_games_pay_up_to_the_daily_cap(world, hall, ada, monkeypatch):
    monkeypatch.setattr(counting, "progress_made", lambda quest, _: quest.goal)
    for _ in range(5):
        await duel(world, hall, ada)
    assert await renown.of(world.bot.house.database, hall.guild.id, ada.id) == 40 + 3 * 40 + 5
    assert "✨" not in hall.finale.text


def test_a_game_that_is_counted_late_does_not_renew_the_cap():
    capped = store.Earned(40, "2030-01-02", 40)
    assert renown.after_game(capped, "2030-01-01", 0) == capped


async def test_a_rigged_or_stopped_game_earns_nothing(world, hall, ada, monkeypatch):
    await begin(hall, ada)
    tables = world.bot.house.tables
    await tables.end(tables.here(hall.id), "stopped")
    await world.settle()
    monkeypatch.setattr("bot.games.duel.showdown.Showdown.standard", lambda _: False)
    await duel(world, hall, ada)
    assert renown_today(world) == query(world, "SELECT * FROM progress_album") == []


async def test_albums_fill_from_stored_games_across_a_kill_without_the_erased(world, hall, ada, bo, monkeypatch):
    monkeypatch.setattr(filling, "GAMES_A_BATCH", 1)
    games = [await duel(world, hall, member) for member in (ada, bo, ada)]
    await world.bot.house.database.write(
        ("DELETE FROM progress_album", ()), ("INSERT INTO progress_backlog SELECT id, guild_id FROM sessions", ())
    )
    await world.restart()
    await world.advance(1)
    assert len(query(world, "SELECT * FROM progress_backlog")) == 2
    await world.bot.house.erasure.erase(bo.id)
    await world.crash()
    await world.advance(5)
    assert query(world, "SELECT * FROM progress_backlog") == []
    expected = {(ada.id, f"game {game.id}") for game in games[::2]}
    assert set(query(world, "SELECT user_id, card FROM progress_album")) == expected
    for table in ("progress_renown", "progress_quests"):
        assert query(world, f"SELECT DISTINCT user_id FROM {table}") == [(ada.id,)]


def test_a_full_table_has_its_news_in_sum():
    gains = [finale.Gain(seat, 3, 1, "Page") for seat in range(6)]
    assert finale.line(["Bartholomew"] * 6, gains) == "-# ✨ New in `/profile`: 18 album cards, 6 quests, 6 ranks"


@pytest.mark.parametrize(("arrival", "counts"), [(1, True), (-1, False)])
async def test_a_late_seat_counts_from_its_arrival_unless_that_is_in_the_second_half(world, hall, ada, arrival, counts):
    session = await duel(world, hall, ada)
    session.log.insert(arrival, SeatTaken(session.seat_of(ada.id), 0, "Bot"))
    assert [part.log for part in parts_played(session).values()] == ([session.log[arrival:]] if counts else [])


async def test_a_member_whose_game_a_bot_finished_earns_nothing(world, hall, ada):
    session = await duel(world, hall, ada)
    session.log.append(Vacated(session.seat_of(ada.id), left=False))
    assert parts_played(session) == {}


async def test_a_copy_of_the_database_has_a_members_progress(world, hall, ada, tmp_path):
    await duel(world, hall, ada)
    source = world.bot.house.database
    async with Database(str(tmp_path / "copy.sqlite"), tables=store.TABLES) as target:
        await transfer.copy(source, target, lambda *_: None)
        assert await store.cards(target, hall.guild.id, ada.id) == {"card"}
        assert await store.earned(target, hall.guild.id, ada.id) == await store.earned(source, hall.guild.id, ada.id)
