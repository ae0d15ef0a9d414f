"""A competition carries on through crashes, absences and whatever is done to its threads."""

import random

import pytest

from bot.chat.delivery.board_message import BURIED
from bot.errors import RefusedError, StoreError
from bot.games.record import replay
from bot.sessions import lobby
from bot.sessions.session import Person
from bot.settings import DAY
from cogs.competition.service import entrants, rulings
from cogs.competition.service.competitions import Competitions
from cogs.competition.service.director import Director
from tests.harness.autoplay import random_move

REFEREE = Person(1, "Referee", moderator=True)


async def never(*_):
    """Stands for a pass that a crash came before."""
    return DAY


async def test_a_kill_between_making_a_thread_and_opening_its_table_doubles_neither(world, night):
    await night.sign_up(4)
    unanswered = world.hold("create_thread", after=True)
    await night.start()
    await world.advance_until(lambda: unanswered.waiting)
    await world.kill()
    world.heal()
    await world.start()
    await world.advance(5)
    assert len(night.channel.threads) == len(night.boards) == len(await night.claims()) == 2
    pinged = [member for thread in night.channel.threads for member in thread.pings]
    assert sorted(pinged, key=night.members.index) == night.members


async def test_a_result_that_the_hub_had_not_heard_of_survives_a_kill(world, night, monkeypatch):
    await night.begin(2, format="knockout")
    with monkeypatch.context() as patch:
        patch.setattr(Director, "reconcile", never)
        await night.host.press(night.boards[0], "Ready")
        await world.advance(181)
        assert not night.boards
        assert not (await night.matches())[0].decided
    await world.crash()
    assert await night.champion() == "Ada"
    assert len(await night.claims()) == 1


async def test_an_opening_whose_commit_arrived_unconfirmed_leaves_one_table(world, night, monkeypatch):
    await night.sign_up(2)
    commit, lost = world.bot.database.engine.commit, []

    async def lose_the_answer(writes):
        answer = await commit(writes)
        if "INSERT INTO competition_tables" in str(writes) and not lost:
            lost.append(writes)
            raise StoreError("The connection was lost.")
        return answer

    monkeypatch.setattr(world.bot.database.engine, "commit", lose_the_answer)
    await night.start()
    await world.advance(30)
    assert await night.endings() == ["broken", "lobby"]
    assert len(night.channel.threads) == len(night.boards) == 1


async def test_when_nobody_comes_they_are_dropped_and_the_threads_were_used_again(world, night):
    await night.begin(4, rounds=3)
    assert await night.champion() is None
    assert {one.status for one in (await night.view()).standings} == {"dropped"}
    assert await night.endings() == ["abandoned"] * 4
    assert len(night.channel.threads) == 2


@pytest.mark.parametrize("how", ["erased", "left the hub", "withdrew"])
async def test_an_entrant_who_goes_in_mid_game_forfeits(world, night, how):
    await night.begin(2, format="knockout")
    await night.get_ready(night.boards[0])
    bo = night.members[1]
    if how == "erased":
        await bo.press((await bo.slash(night.channel, "privacy delete")).panel, "Delete my data")
    elif how == "left the hub":
        await bo.confirm(night.channel, "game leave")
    else:
        async with night.house.tables.change(night.house.tables.find(night.id)) as hub:
            entrants.withdraw(hub, Person(bo.id, bo.name))
    assert await night.champion() == "Ada"
    assert not night.boards


async def test_an_entrant_who_falls_silent_in_mid_game_loses_as_one_kicked_from_the_server_does(world, night):
    await night.begin(2, format="knockout")
    thread, rng = night.channel.threads[0], random.Random(0)
    await night.get_ready(thread.board)
    while night.boards:
        if night.host in thread.board.mentions:
            await random_move(night.host, thread.board, rng)
        await world.next_alarm()
    assert await night.champion() == "Ada"


async def test_a_backstab_table_plays_on_without_a_removed_entrant(world, night):
    await night.begin(3, game="backstab", rounds=1)
    thread = night.boards[0].channel
    await night.get_ready(thread.board)
    async with night.house.tables.change(night.house.tables.find(night.id)) as hub:
        rulings.remove(hub, REFEREE, hub.names().index("Cy"))
    await world.settle()
    assert "has left, and a bot plays on" in thread.text
    assert await night.endings() == ["playing"]


@pytest.mark.parametrize("down", [False, True], ids=["heard", "while down"])
@pytest.mark.parametrize("fate", ["delete", "lock"])
async def test_a_game_whose_thread_is_lost_is_played_again_in_a_new_one(world, night, fate, down):
    await night.begin(2)
    first = night.channel.threads[0]
    await night.get_ready(first.board)
    if down:
        await world.stop()
    getattr(first, fate)()
    if down:
        await world.start()
    await world.advance(5)
    assert await night.endings() == ["lost", "lobby"]
    assert night.boards[0].channel is not first
    assert night.boards[0].channel.mention in night.channel.board.text


async def test_an_archived_thread_is_reopened_at_once(world, night):
    await night.begin(2)
    night.channel.threads[0].archive()
    await world.advance(1)
    assert not night.channel.threads[0].archived
    assert await night.endings() == ["lobby"]


async def test_a_table_that_is_stopped_twice_is_decided_unplayed(world, night):
    await night.begin(2, format="knockout")
    for _ in range(2):
        await world.moderator().confirm(night.boards[0].channel, "game stop")
    assert await night.champion() == (await night.session()).names()[0]
    assert (await night.matches())[0].how == "unplayed"


async def test_a_ruling_closes_the_table_that_it_overtakes(world, night):
    await night.begin(2, format="knockout")
    table = night.house.tables.find(night.id)
    async with night.house.tables.change(table) as hub:
        rulings.replay(hub, REFEREE, 1)
    await world.settle()
    assert await night.endings() == ["stopped", "lobby"]
    async with night.house.tables.change(table) as hub:
        rulings.award(hub, REFEREE, 1, hub.names().index("Bo"))
    assert await night.champion() == "Bo"
    assert await night.endings() == ["stopped", "stopped"]


async def test_tables_share_the_threads_there_are_while_discord_gives_no_more(world, night):
    night.channel.thread("🏆 Table 1")
    await night.sign_up(4, rounds=1)
    night.channel.deny("create_public_threads")
    async with night.house.tables.change(night.house.tables.find(night.id)) as hub:
        lobby.begin(hub)
    await world.advance(60)
    assert [match.progress.stage for match in await night.matches()] == ["ready", "blocked"]
    await night.champion()
    assert await night.endings() == ["abandoned"] * 2
    assert len(world.calls_to("create_thread")) < 8


async def test_a_thread_is_asked_for_again_only_when_discord_says(world, night):
    await night.sign_up(2)
    world.fail("create_thread", 429, retry_after=280)
    await night.start()
    await world.advance(275)
    assert len(world.calls_to("create_thread")) == 1
    await world.advance(15)
    assert night.boards


async def test_with_no_thread_at_all_it_is_called_off_and_nobody_wins(world, night):
    await night.sign_up(2, format="knockout", at="13:00", zone="UTC")
    await world.advance(3000)
    for member in night.members:
        await member.press(night.channel.board, "Check in")
    night.channel.deny("create_public_threads")
    await world.advance(600 + 1700)
    assert "I call it all off" in night.channel.board.text
    assert await night.champion() is None
    assert "Create Public Threads" in night.channel.finale.text
    assert not night.house.tables.by_guild


async def test_a_backstab_player_who_times_out_for_good_scores_nothing(world, night):
    await night.begin(3, game="backstab", rounds=1)
    thread, rng = night.channel.threads[0], random.Random(0)
    await night.get_ready(thread.board)
    while night.boards:
        if present := [one for one in thread.board.mentions if one.name != "Cy"]:
            await random_move(present[0], thread.board, rng)
        else:
            await world.next_alarm()
    await night.champion()
    names = (await night.session()).names()
    standings = (await night.view()).standings
    assert ([one.points for one in standings], names[standings[-1].seat]) == ([5, 3, 0], "Cy")


async def test_a_slow_game_is_played_out_but_downtime_does_not_use_up_its_time(world, night, monkeypatch):
    monkeypatch.setattr("bot.sessions.overtime.CLOCKS_A_SEAT", 0)
    monkeypatch.setattr("bot.sessions.overtime.SHORTEST_SECONDS", 90)
    await night.begin(2, format="knockout")
    thread = night.channel.threads[0]
    await night.get_ready(thread.board)
    await world.crash(downtime=3600)
    await world.advance(25)
    assert await night.endings() == ["playing"]
    await world.advance(10)
    assert "time is up" in thread.text
    assert await night.champion()
    [claim] = await night.claims()
    played = await night.house.tables.recall(claim.table_id)
    assert played.status == "finished"
    again = played.mode(played.seed, played.content, played.options, played.picks)
    list(replay(again, played.moves))
    assert again.outcome() == played.game.outcome()


async def test_a_stopped_hubs_tables_close_even_after_a_kill(world, night, monkeypatch):
    await night.begin(4)
    with monkeypatch.context() as patch:
        patch.setattr(Director, "reconcile", never)
        async with night.house.tables.change(night.house.tables.find(night.id)) as hub:
            hub.end("stopped")
        await world.settle()
    await world.crash()
    await world.advance(5)
    assert await night.endings() == ["stopped"] * 2
    assert not night.house.tables.by_guild


async def test_a_deleted_channel_ends_the_hub_and_its_tables(world, night):
    await night.begin(4)
    night.channel.delete()
    await world.advance(5)
    assert (await night.session()).status == "lost"
    assert not night.house.tables.by_guild


async def test_a_full_server_keeps_places_for_the_next_round(world, night, monkeypatch):
    monkeypatch.setattr("bot.sessions.live.quotas.TABLES_A_SERVER", 3)
    await night.begin(4)
    async with night.house.tables.change(night.house.tables.find(night.id)) as hub:
        rulings.award(hub, REFEREE, 1, hub.game.pairings()[0].seats[0])
    await world.settle()
    assert len(night.boards) == 1
    assert "going or booked" in (await night.host.slash(world.channel("other"), "munchkin start")).private
    with pytest.raises(RefusedError, match="room for 47 more"):
        night.house.service(Competitions).require_room(night.channel.guild.id, 48)


async def test_the_hubs_board_comes_back_from_under_the_chatter_of_a_round(world, night):
    await night.begin(2)
    for _ in range(BURIED):
        night.host.say(night.channel)
    await world.advance(31)
    assert night.channel.messages[-1] is night.channel.board


@pytest.mark.settings(keep_logs_days=1)
async def test_a_table_is_kept_for_as_long_as_its_hub(world, night):
    await night.begin(4, rounds=1, clock=86_400)
    await world.moderator().confirm(night.boards[0].channel, "game stop")
    await world.advance(2 * DAY)
    assert await night.endings() == ["stopped", "lobby", "lobby"]
    await world.advance(3 * DAY)
    assert not await world.bot.database.read("SELECT 1 FROM sessions UNION SELECT 1 FROM competition_tables")
