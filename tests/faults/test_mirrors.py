"""What a following channel shows, in good times and bad."""

import asyncio
from itertools import pairwise

import pytest

from bot.chat.delivery.events import TableRetired
from bot.chat.house import Plugin, Service
from bot.chat.transport.rate_limit import Rank
from bot.client import PLUGINS
from cogs.follow.mirror import GAMES_PENDING
from tests.faults.tables import every_game
from tests.harness.routes import WRITES

short_game = pytest.mark.parametrize("game", ["short"], indirect=True)


@pytest.fixture
async def stands(world, game):
    stands = world.channel("stands")
    stands.deny("attach_files")
    await game.guest.slash(stands, "game follow", channel=game.channel)
    return stands


def copies(channel):
    return [message for message in channel.messages if message.embeds and message.content.startswith("📡")]


def chapters(messages):
    return [
        ([(embed.get("title"), embed.get("description")) for embed in one.embeds], [file.name for file in one.files])
        for one in messages
        if one.embeds
    ]


async def finish(world, game, stands):
    """Play to the end, and check that the mirror holds the same story."""
    await world.play_out(game.channel)
    await world.advance(4000)
    assert chapters(copies(stands)) == chapters(game.channel.messages)


@every_game
async def test_a_mirror_tells_the_same_story_never_ahead_and_with_no_controls(world, game, stands):
    def watch(message):
        if message.channel is game.channel:  # The source may move on while its mirror is being written.
            shown.update(message.text.splitlines())
        else:
            lines = [line for embed in message.embeds for line in embed.get("description", "").splitlines()]
            told = [line for line in lines if not line.startswith(("🔮 Favourite:", "🔮 Too close to call:"))]
            early.extend(line for line in told if line not in shown)

    early = []
    shown = set()
    stands.allow()
    game.channel.allow()
    world.watchers.append(watch)
    await game.begin()
    await world.advance(8)
    assert copies(stands)[-1].links == {"Go to the board": game.board.url}
    await finish(world, game, stands)
    assert not early
    assert not stands.pings
    assert not any(message.controls for message in stands.messages[:-1])
    assert set(stands.messages[-1].labels) <= {"Recap"}
    assert [message.links for message in stands.messages if message.links] == [
        {"Go to the table": game.channel.finale.url}
    ]


@short_game
async def test_a_follow_begun_in_mid_game_starts_at_the_current_chapter(world, game):
    await game.begin()
    await world.play_out(game.channel, until=lambda: len(chapters(game.channel.messages)) > 2)
    stands, skipped = world.channel("stands"), len(chapters(game.channel.messages)) - 1
    stands.deny("attach_files")
    await game.guest.slash(stands, "game follow", channel=game.channel)
    await world.advance(0)
    assert copies(stands)
    await world.play_out(game.channel)
    await world.advance(600)
    assert chapters(copies(stands)) == chapters(game.channel.messages)[skipped:]


@short_game
async def test_calls_are_spaced_and_never_urgent(world, game, stands, monkeypatch):
    api, urgencies = world.bot.house.api, set()
    call = api._call

    def spy(route, rank, *args, **more):
        if route.channel_id == stands.id:
            urgencies.add(rank)
            times.append(world.time)
        return call(route, rank, *args, **more)

    times = []
    monkeypatch.setattr(api, "_call", spy)
    await game.begin()
    await finish(world, game, stands)
    assert urgencies == {Rank.SHOW}
    assert all(later - earlier >= 1.5 for earlier, later in pairwise(times))


@short_game
@pytest.mark.parametrize("how", ["restart", "crash"])
async def test_restarts_repeat_nothing(world, game, stands, how):
    await game.begin()
    for _ in range(4):
        await game.step()
        await game.step()
        await world.advance(3)
        await getattr(world, how)(downtime=600)
        await world.advance(1)
    await finish(world, game, stands)


@short_game
async def test_a_mirror_that_is_up_to_date_costs_a_restart_no_call(world, game, stands):
    await game.begin()
    await world.advance(5)
    world.calls.clear()
    await world.restart()
    await world.advance(5)
    assert not world.calls_to(channel=stands)


@short_game
async def test_a_send_that_arrived_unconfirmed_is_not_repeated(world, game, stands):
    world.fail("send", 503, channel=stands, after=True, times=3)
    await game.begin()
    await finish(world, game, stands)


@short_game
async def test_the_players_do_not_wait_for_a_mirror_that_hangs(world, game, stands):
    await game.begin()
    held = world.hold("send edit", channel=stands, times=None)
    await game.step()
    await world.advance(5)
    await game.assert_current()
    assert held.hits == 1
    held.release()
    await finish(world, game, stands)


@short_game
@pytest.mark.parametrize("trouble", ["outage", "refusal", "permission"])
async def test_a_failing_mirror_makes_few_calls_and_then_catches_up(world, game, stands, trouble):
    if trouble == "permission":
        stands.deny("send_messages")
    else:
        world.fail("*", 503 if trouble == "outage" else 403, channel=stands, times=None)
    await game.begin()
    await world.play_out(game.channel)
    await world.advance(3600)
    assert len(world.calls_to(channel=stands)) < 16
    world.heal()
    stands.allow("send_messages")
    await world.advance(4000)
    assert chapters(copies(stands)) == chapters(game.channel.messages)


@short_game
async def test_a_mirror_owes_only_a_few_games(world, game, stands):
    stands.deny("send_messages")
    for _ in range(GAMES_PENDING + 2):
        await game.begin()
        await game.host.confirm(game.channel, "game stop")
        await world.advance(60)
    await world.restart()
    stands.allow()
    await world.advance(600)
    assert stands.text.count("The game was stopped") == GAMES_PENDING


@short_game
async def test_what_the_source_could_not_show_is_not_mirrored(world, game, stands):
    await game.begin()
    await world.advance(5)
    before = stands.text
    world.fail(WRITES, 503, channel=game.channel, times=None)
    await world.advance(600)
    assert stands.text == before


@short_game
async def test_a_deleted_copy_returns_and_an_archived_thread_is_reopened(world, game):
    box = game.channel.thread()
    await game.guest.slash(box, "game follow", channel=game.channel)
    await game.begin()
    await world.advance(5)
    copies(box)[-1].delete()
    await game.step()
    await world.advance(10)
    box.archive()
    await finish(world, game, box)


@short_game
async def test_copies_bury_a_board(world, game, stands):
    other = await game.beside(stands).begin()
    board = other.board
    await game.begin()
    await world.play_out(game.channel, until=lambda: len(chapters(game.channel.messages)) > 5)
    await world.advance(15)
    assert len(copies(stands)) > 5
    await other.step()
    await other.step()
    assert board.deleted


@short_game
async def test_a_copy_is_never_taken_for_a_message_of_the_channels_own_game(world, game, stands):
    other = await game.beside(stands).begin()
    refused = world.fail("send", 503, channel=stands, text="custom_id", times=None)
    while not refused.hits:
        await other.step()
    await game.begin()
    await world.play_out(game.channel, until=lambda: len(chapters(game.channel.messages)) > 3)
    await world.advance(10)
    world.heal()
    await world.advance_until(lambda: other.board)
    await finish(world, game, stands)


@short_game
async def test_a_name_that_the_following_channel_filters_is_left_out(world, game, stands):
    world.fail("send edit", 400, code=200000, channel=stands, text="Ada", times=None)
    await game.begin()
    await world.play_out(game.channel)
    await world.advance(600)
    assert "Player 1" in copies(stands)[-1].text
    assert "Go to the table" in copies(stands)[-1].links


@short_game
async def test_a_mirror_that_is_catching_up_drops_the_name_of_an_erased_member(world, game, stands):
    stands.deny("send_messages")
    await game.begin()
    await world.play_out(game.channel)
    stands.allow("send_messages")
    await world.advance(3)
    panel = (await game.host.slash(game.channel, "privacy delete")).panel
    await game.host.press(panel, "Delete")
    told = len(copies(stands))
    await world.advance(600)
    assert "Ada" in copies(stands)[0].text
    assert copies(stands)[told:]
    assert not any("Ada" in message.text for message in copies(stands)[told:])


@short_game
async def test_a_game_that_another_service_ends_during_start_up_is_mirrored_to_its_end(world, game, stands):
    class Closer(Service):
        async def start(self):
            retired = asyncio.Event()
            self.house.events.subscribe(TableRetired, lambda _: retired.set())
            await self.house.clocks.close(self.house.tables.by_id[game.id], "stopped")
            await retired.wait()

    await game.begin()
    await world.advance(5)
    world.bot_options["plugins"] = [Plugin(services=[Closer]), *PLUGINS]
    await world.restart()
    await world.advance(60)
    assert "Go to the table" in copies(stands)[-1].links
    assert chapters(copies(stands)) == chapters(game.channel.messages)
