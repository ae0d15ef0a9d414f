"""The champion's role: which roles are refused, and how it moves."""

from urllib.parse import parse_qs, urlsplit

import pytest

from bot.chat.transport.permissions import INVITE, invite_link
from cogs.league.calendar import Calendar
from tests.chat.stored import query
from tests.cogs.seasons.test_season_review import DAY, games
from tests.harness.places import bits
from tests.harness.world import START


def role_manager(world):
    manager = world.moderator()
    manager.roles.append(world.home.role("Steward", "manage_roles", position=8))
    return manager


@pytest.fixture
def choose(world, hall):
    manager = role_manager(world)
    return lambda **options: manager.slash(hall, "settings league", **options)


@pytest.fixture
async def crown(world, hall, ada, bo, choose):
    """Give the champion's role of a server where Ada has won the first season, and Bo leads the second."""
    role = hall.guild.role("Champion")
    hall.guild.let_bot_manage_roles()
    await choose(role=role)
    await games(world, hall, (ada, bo))
    await end_month(world)
    await games(world, hall, (bo, ada), day=31)
    return role


async def end_month(world):
    await world.advance(Calendar().month_ends(world.time) - world.time + 6)


def holders(world, role):
    return [one.name for one in world.users.values() if role in one.roles]


async def test_a_role_that_is_no_fit_prize_or_out_of_reach_is_refused_with_the_reason(world, hall, choose):
    guild = hall.guild
    guild.let_bot_manage_roles(position=5)
    hall.grant(local := guild.role("Hall monitor"), "manage_messages")
    refused = {
        "Everyone has that role": guild.roles[guild.id],
        "is managed": guild.role("Booster", managed=True),
        "Administrator": guild.role("Admin", "administrator"),
        "Ban Members and Timeout Members": guild.role("Guard", "ban_members", "moderate_members"),
        "Manage Messages": local,
        "not below my highest": guild.role("Knight", position=6),
        "not below your highest": guild.role("Duke", position=9),
    }
    for why, role in refused.items():
        assert why in (await choose(role=role)).private
    plain = guild.role("Champion")
    assert "you lack Manage Roles" in (await world.moderator().slash(hall, "settings league", role=plain)).private
    assert query(world, "SELECT role_id FROM leagues") == []
    assert f"The champion gets {plain.mention}" in (await choose(role=plain)).private


async def test_manage_roles_is_asked_only_of_a_server_that_wants_a_role(world, hall, choose):
    assert f"permissions={INVITE.value}" in invite_link(1)
    assert not INVITE.manage_roles
    answer = await choose(role=hall.guild.role("Champion"))
    assert "I need Manage Roles" in answer.private
    asked = parse_qs(urlsplit(answer.private.split("<")[1].split(">")[0]).query)
    assert asked["permissions"] == [str(INVITE.value | bits("manage_roles"))]
    assert asked["guild_id"] == [str(hall.guild.id)]


async def test_it_moves_each_season_is_shared_by_equals_and_outlasts_an_empty_month(world, hall, ada, bo, crown):
    assert holders(world, crown) == ["Ada"]
    await world.crash(downtime=40 * DAY)
    await world.advance(5)
    assert holders(world, crown) == ["Bo"]
    await games(world, hall, (ada, bo), (bo, ada), day=int((world.time - START) // DAY) + 1)
    await end_month(world)
    assert holders(world, crown) == ["Ada", "Bo"]
    await world.restart()
    await end_month(world)
    assert holders(world, crown) == ["Ada", "Bo"]
    assert [one.kind for one in world.calls_to("give_role take_role")] == ["give_role", "take_role", *["give_role"] * 2]
    assert hall.messages == []


async def test_failed_calls_are_made_again(world, crown):
    world.fail("take_role", 403, code=50013)
    world.fail("give_role", 403, code=50013)
    await end_month(world)
    await world.advance(30)
    assert holders(world, crown) == ["Bo"]


async def test_a_holder_is_not_forgotten_if_the_bot_is_killed_before_discord_answers(world, choose, crown):
    held = world.hold("give_role", after=True)
    await end_month(world)
    await held.reached()
    await world.kill()
    world.heal()
    await world.start()
    await choose(clear="role")
    assert holders(world, crown) == []


async def test_members_who_have_left_hold_nothing_up(world, hall, ada, bo, crown):
    hall.guild.departed |= {ada, bo}
    await end_month(world)
    await world.advance(3600)
    assert [one.code for one in world.calls_to("give_role take_role")] == [None, 10007, 10007]
    assert query(world, "SELECT user_id, given FROM role_holders") == [(bo.id, 0)]


async def test_a_role_out_of_reach_is_reported_and_moves_when_it_is_back(world, hall, choose, crown):
    hall.guild.edit_role(crown, position=7)
    await end_month(world)
    assert holders(world, crown) == ["Ada"]
    assert "not below my highest" in (await choose()).private
    hall.guild.edit_role(crown, position=1)
    await world.settle()
    assert holders(world, crown) == ["Bo"]
    assert all(one.code is None for one in world.calls_to("give_role take_role"))


async def test_a_role_that_gains_power_is_taken_back(world, hall, choose, crown):
    hall.guild.edit_role(crown, permissions=bits("kick_members"))
    await end_month(world)
    assert holders(world, crown) == []
    assert "Kick Members" in (await choose()).private


async def test_changing_or_deleting_the_role_leaves_no_holder_behind(world, hall, choose, crown):
    await choose(role=(laurel := hall.guild.role("Laurel")))
    assert (holders(world, crown), holders(world, laurel)) == ([], ["Ada"])
    hall.guild.delete_role(laurel)
    assert "role has been deleted" in (await choose()).private
    assert query(world, "SELECT * FROM role_holders") == []


async def test_a_bar_suspends_it_and_an_erasure_ends_it(world, hall, ada, crown):
    moderator = world.moderator()
    await moderator.slash(hall, "settings bar", member=ada)
    assert holders(world, crown) == []
    await moderator.slash(hall, "settings unbar", member=ada)
    assert holders(world, crown) == ["Ada"]
    warning = (await ada.slash(hall, "privacy delete")).panel
    await ada.press(warning, warning.labels[0])
    assert holders(world, crown) == []
    assert query(world, "SELECT * FROM role_holders") == []


async def test_an_erased_champion_loses_the_role_once_a_rate_limit_is_over(world, hall, ada, crown):
    world.fail("take_role", 429, retry_after=280)
    warning = (await ada.slash(hall, "privacy delete")).panel
    await ada.press(warning, warning.labels[0])
    await world.advance(279)
    assert holders(world, crown) == ["Ada"]
    await world.advance(2)
    assert holders(world, crown) == []


async def test_a_server_that_requires_2fa_is_told_and_not_asked_again_and_again(world, hall, crown, choose):
    hall.guild.requires_2fa = True
    await end_month(world)
    await world.advance(3600)
    assert [call.code for call in world.calls if call.code] == [60003]
    assert "two-factor" in (await choose()).private
    hall.guild.requires_2fa = False
    await choose(role=crown)
    assert holders(world, crown) == ["Bo"]
    assert "two-factor" not in (await choose()).private


async def test_a_champion_who_is_seen_without_the_role_gets_it_again(world, hall, ada, bo, crown):
    await ada.slash(hall, "help")
    ada.roles.remove(crown)
    await bo.slash(hall, "help")
    assert holders(world, crown) == []
    await ada.slash(hall, "help")
    assert holders(world, crown) == ["Ada"]
    assert len(world.calls_to("give_role")) == 2


@pytest.mark.parametrize("label", ["Make a fresh role", "Use mine anyway"])
async def test_a_role_that_cannot_be_checked_is_asked_about_and_one_answer_counts(world, hall, label):
    guild, manager = hall.guild, role_manager(world)
    guild.let_bot_manage_roles()
    world.channel("staff").obfuscate()
    mine = guild.role("Champion")
    asked = await manager.slash(hall, "settings league", role=mine, zone="Europe/Paris")
    assert "I cannot see 1 channel" in asked.private
    assert query(world, "SELECT zone, role_id FROM leagues") == [("Europe/Paris", None)]
    card = asked.panel.snapshot()
    await world.together(manager.press(card, label), manager.press(card, label))
    *_, newest = guild.roles.values()
    assert query(world, "SELECT role_id FROM leagues") == [(newest.id,)]
    assert (newest is mine, newest.permissions) == (label == "Use mine anyway", 0)
    assert len(world.calls_to("create_role")) == (newest is not mine)
