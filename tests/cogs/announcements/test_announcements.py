"""Scheduled events, a role's ping and winners' posts. The world begins at noon UTC on a Tuesday in January."""

from datetime import UTC, datetime

import pytest

from tests.cogs.competition.test_competition_hosting import award, host
from tests.cogs.rushing import rush

HOUR = 3600
AT_THREE = {"at": "3 pm", "zone": "UTC", "name": "Friday Knives", "start": False}


@pytest.fixture
async def planner(world):
    """A moderator who has Create Events, as the bot does."""
    role = world.home.give_bot(world.home.role("Planners", "create_events"))
    member = world.moderator()
    member.roles.append(role)
    await world.settle()
    return member


@pytest.fixture
async def news(world, planner):
    channel = world.home.channel("news")
    await planner.slash(channel, "settings league", channel=channel)
    return channel


def events(world):
    return [(one["name"], one["scheduled_start_time"][11:16]) for one in world.home.events.values()]


async def test_a_competition_has_one_event_and_one_ping_until_it_is_called_off(world, hall, planner):
    await host(hall, [planner], role=world.home.role("Jousters"), **AT_THREE)
    await world.crash()
    assert events(world) == [("Friday Knives", "15:00")]
    assert len(hall.pings) == 1
    await planner.confirm(hall, "game stop")
    assert events(world) == []


@pytest.mark.parametrize("arrived", [False, True])
async def test_an_event_in_doubt_at_a_kill_is_made_once(world, hall, planner, arrived):
    world.fail("create_event", 503, after=arrived)
    await host(hall, [planner], **AT_THREE)
    assert len(events(world)) == arrived
    await world.crash()
    await world.advance(10)
    assert events(world) == [("Friday Knives", "15:00")]


async def test_a_host_gets_no_event_or_ping_that_they_could_not_make(world, hall, planner, ada):
    role = world.home.role("Staff")
    world.home.edit_role(role, mentionable=False)
    timed = {"game": "showdown", "at": "3 pm", "zone": "UTC"}
    assert "cannot ping" in (await ada.slash(hall, "tournament host", role=role, **timed)).private
    assert "set time" in (await ada.slash(hall, "tournament host", role=role, game="showdown")).private
    await ada.slash(hall, "tournament host", **timed)
    assert hall.board
    assert events(world) == []


async def test_an_event_goes_when_its_channel_is_closed_to_some(world, hall, planner):
    await host(hall, [planner], **AT_THREE)
    assert events(world)
    hall.keep_to(*planner.roles)
    await world.settle()
    assert events(world) == []


async def test_a_cup_has_one_event_a_week_which_follows_its_changes(world, hall, planner):
    cup = {"day": "Tuesday", "zone": "UTC"}
    await planner.slash(hall, "settings cup set", time="2 pm", **cup)
    [first] = world.home.events
    await planner.slash(hall, "settings cup set", time="3 pm", **cup)
    await world.advance(3 * HOUR - 60)
    assert "Join" in hall.board.labels
    assert [*world.home.events] == [first]
    assert events(world)[0][1] == "15:00"
    await world.advance(HOUR)
    assert len(events(world)) == 2
    await planner.slash(hall, "settings cup cancel")
    assert [*world.home.events] == [first]


@pytest.mark.parametrize("public", [True, False])
async def test_a_winner_is_posted_once_through_a_kill_if_all_could_watch(world, hall, planner, news, ada, public):
    ada.roles += planner.roles
    if not public:
        hall.keep_to(*planner.roles)
    await host(hall, [planner, ada], format="knockout")
    world.fail("send", 503, channel=news, times=99)
    await award(planner, hall, ada)
    await world.advance_until(lambda: hall.finale)
    await world.kill()
    world.heal()
    await world.start()
    await world.advance(10)
    await world.crash()
    await world.advance(10)
    assert news.text.count("**Ada** came first") == public


async def test_a_cup_that_is_a_show_has_its_winner_posted(world, hall, planner, news, ada):
    await planner.slash(hall, "settings cup set", day="Tuesday", time="12:10", zone="UTC")
    await world.advance(1)
    await ada.press(hall.board, "Join")
    await planner.press(hall.board, "Start early")
    await rush(world, hall)
    assert news.text.count("came first") == 1


async def test_an_event_that_a_moderator_deleted_stays_deleted(world, hall, planner):
    for time in ("2 pm", "3 pm", "4 pm"):
        await planner.slash(hall, "settings cup set", day="Friday", time=time, zone="UTC")
        world.home.events.clear()
    assert len(world.calls_to("create_event")) == 1


async def test_a_copy_left_by_a_repeated_call_is_deleted_and_others_events_stay(world, hall, planner):
    same_time = {"scheduled_start_time": datetime.fromtimestamp(world.time + 3 * HOUR, UTC).isoformat()}
    world.home.events["1"] = same_time | {"id": "1", "name": "Copy", "creator_id": str(world.bot_user.id)}
    world.home.events["2"] = same_time | {"id": "2", "name": "Film night", "creator_id": str(planner.id)}
    await host(hall, [planner], **AT_THREE)
    assert events(world) == [("Film night", "15:00"), ("Friday Knives", "15:00")]


@pytest.mark.parametrize("how", ["bar", "erase"])
async def test_a_winner_who_is_barred_or_erased_before_the_post_is_not_named(world, hall, planner, news, ada, how):
    await host(hall, [planner, ada], format="knockout")
    world.fail("send", 503, channel=news, times=99)
    await award(planner, hall, ada)
    await world.advance_until(lambda: hall.finale)
    if how == "bar":
        await planner.slash(hall, "settings bar", member=ada)
    else:
        await ada.press((await ada.slash(hall, "privacy delete")).panel, "Delete my data")
    world.heal()
    await world.advance(HOUR)
    assert news.text.count("A competition has a winner") == 1
    # The notice of the bar is retried too, and may come before or after.
    post = next(one for one in news.messages if "A competition has a winner" in one.text)
    assert "Ada" not in post.text
