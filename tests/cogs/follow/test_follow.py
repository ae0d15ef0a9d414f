"""Who may have one channel follow another, and when that ends."""

import pytest

from bot.sessions.preferences import Preferences, prefer
from cogs.follow.service import MOST_FOLLOWERS
from tests.chat.munchkin_table import begin, draw


@pytest.fixture
def hall(world):
    return world.channel("hall")


@pytest.fixture
def stands(world):
    return world.channel("stands")


def follow(member, target, source):
    return member.slash(target, "game follow", channel=source)


async def mirrored(world, source, target, player=None):
    """Play a duel in the source, and say whether any of it reached the target."""
    before = len(target.messages)
    await (player or world.member("Duellist")).slash(source, "duel start", turns="auto")
    await world.advance(900)
    assert source.finale
    return any(message.embeds for message in target.messages[before:])


async def stored(world):
    await world.advance(2)
    return await world.bot.database.read("SELECT source_id, target_id FROM follows")


async def test_a_follow_lasts_through_games_and_restarts_until_it_is_ended(world, hall, stands):
    ada, bo = world.members("Ada", "Bo")
    assert hall.mention in (await follow(ada, stands, hall)).public
    assert "already" in (await follow(bo, stands, hall)).private
    assert await mirrored(world, hall, stands)
    await world.crash()
    assert await mirrored(world, hall, stands)
    assert "no longer" in (await bo.slash(stands, "game unfollow", channel=hall)).public
    assert "does not follow" in (await bo.slash(stands, "game unfollow", channel=hall)).private
    await world.crash()
    assert not await mirrored(world, hall, stands)


async def test_only_a_moderator_ends_a_moderators_follow(world, hall, stands):
    await follow(world.moderator(), stands, hall)
    assert "only a moderator" in (await world.member("Bo").slash(stands, "game unfollow", channel=hall)).private
    assert (await world.moderator("Other").slash(stands, "game unfollow", channel=hall)).public


async def test_each_refusal_gives_its_reason(world, hall, stands):
    ada = world.member("Ada")
    assert "itself" in (await follow(ada, hall, hall)).private
    assert "this server" in (await follow(ada, stands, world.guild().channel())).private
    stands.deny("embed_links")
    assert "Embed Links" in (await follow(ada, stands, hall)).private
    stands.allow()
    for nth in range(MOST_FOLLOWERS):
        assert (await follow(ada, hall.thread(f"box {nth}"), hall)).public
    assert f"{MOST_FOLLOWERS} followers" in (await follow(ada, stands, hall)).private
    await prefer(world.bot.database, world.home.id, Preferences(channels=(hall.id,)))
    assert "keeps its games" in (await follow(ada, stands, hall.threads[0])).private
    assert len(await stored(world)) == MOST_FOLLOWERS


async def test_not_even_a_moderator_follows_a_channel_hidden_from_them(world, hall, stands):
    hall.keep_to(world.home.role("Knights"))
    answer = await follow(world.moderator(), stands, hall)
    assert "see yourself" in answer.private
    assert not answer.panel


@pytest.mark.parametrize("how", ["role", "member", "age", "voice"])
async def test_a_wider_audience_takes_a_moderators_confirmation(world, hall, stands, how):
    ada, mod, knights = world.member("Ada"), world.moderator(), world.home.role("Knights")
    ada.roles = mod.roles = [knights]
    if how == "role":
        hall.keep_to(knights)
    elif how == "member":
        hall.deny("view_channel", member=world.member("Banned"))
    elif how == "age":
        hall.restrict_by_age()
    else:
        hall = world.home.voice()
        hall.deny("connect", member=world.member("Banned"))
    refusal = await follow(ada, stands, hall)
    assert "Only a moderator" in refusal.private
    assert not refusal.panel
    panel = (await follow(mod, stands, hall)).panel
    assert "Only the moderator" in (await ada.press(panel, "Follow anyway")).private
    assert not await mirrored(world, hall, stands, ada)
    assert "lapsed" in (await mod.press(panel, "Follow anyway")).private
    assert (await mod.press((await follow(mod, stands, hall)).panel, "Follow anyway")).public
    await world.restart()
    assert await mirrored(world, hall, stands, ada)


async def test_a_private_thread_takes_a_moderator_who_sees_every_thread(world, hall):
    den, mod = hall.thread(private=True), world.moderator()
    assert "Manage Threads" in (await follow(mod, hall, den)).private
    mod.roles = [world.home.role("Wardens", "manage_threads")]
    await mod.press((await follow(mod, hall, den)).panel, "Follow anyway")
    assert await mirrored(world, den, hall)


async def test_a_private_channel_is_followed_freely_where_no_more_people_see(world, hall, stands):
    ada, knights, squires = world.member("Ada"), world.home.role("Knights"), world.home.role("Squires")
    ada.roles = [knights]
    hall.keep_to(knights, squires)
    stands.keep_to(knights)
    assert (await follow(ada, stands, hall)).public
    assert (await follow(ada, hall.thread(), hall)).public
    assert "Only a moderator" in (await follow(ada, hall, stands)).private


@pytest.mark.parametrize("moderator", [False, True])
@pytest.mark.parametrize("unseen", [False, True])
async def test_a_follow_that_nobody_confirmed_stops_when_its_source_turns_private(
    world, hall, stands, moderator, unseen
):
    ada = world.member("Ada", moderator=moderator)
    ada.roles = [world.home.role("Knights")]
    await follow(ada, stands, hall)
    if unseen:
        await world.stop()
    hall.keep_to(*ada.roles)
    if unseen:
        await world.start()
    assert not await stored(world)
    assert "no longer follows" in stands.messages[-1].text
    assert not await mirrored(world, hall, stands, ada)


@pytest.mark.parametrize("unseen", [False, True])
@pytest.mark.parametrize("which", ["source", "target"])
async def test_deleting_either_side_ends_the_follow(world, hall, stands, which, unseen):
    await follow(world.member("Ada"), stands.thread(), hall.thread())
    if unseen:
        await world.stop()
    (hall if which == "source" else stands).delete()
    if unseen:
        await world.start()
    assert not await stored(world)


async def test_a_thread_deleted_unseen_ends_its_follow_at_the_next_game(world, hall):
    box = hall.thread()
    await follow(world.member("Ada"), box, hall)
    await world.stop()
    box.delete()
    await world.start()
    assert not await mirrored(world, hall, box)
    assert not await stored(world)


async def test_removal_from_the_server_ends_its_follows(world, hall, stands):
    await follow(world.member("Ada"), stands, hall)
    world.home.kick_bot()
    assert not await stored(world)


async def test_the_warning_can_be_cancelled(world, hall, stands):
    mod = world.moderator()
    hall.restrict_by_age()
    panel = (await follow(mod, stands, hall)).panel
    await mod.press(panel, "Cancel")
    assert "Nothing has changed" in panel.text
    assert not panel.labels
    assert not await mirrored(world, hall, stands)


async def test_a_follow_begun_in_mid_game_shows_the_table_at_no_cost_to_the_source(world, hall, stands, ada, bo):
    await begin(hall, ada, bo)
    await draw(hall)
    edits = hall.board.edits
    await follow(ada, stands, hall)
    await world.advance(10)
    assert "Lv1" in stands.messages[-1].text
    assert hall.board.edits == edits
