"""/settings bar and unbar."""

import json

import pytest

from cogs.league.store.results import Book
from cogs.moderation import store as bars
from cogs.moderation.service import BARRED
from tests.chat.munchkin_table import begin, gather
from tests.chat.stored import query
from tests.cogs.competition.test_competition_hosting import host, tables
from tests.cogs.watch.menu import MENU, open_menu


@pytest.fixture
def bar(hall, mod):
    return lambda member: mod.slash(hall, "settings bar", member=member)


@pytest.fixture
async def news(world, hall, mod):
    channel = world.channel("news")
    await mod.slash(hall, "settings league", channel=channel)
    return channel


def refused(answer):
    return answer.private.replace("\\", "") == BARRED


async def erase(member, channel):
    await member.press((await member.slash(channel, "privacy delete")).panel, "Delete my data")


async def test_each_refusal_names_its_cause(world, hall, ada, bo, mod, bar, monkeypatch):
    for command in ("settings bar", "settings unbar"):
        assert "Manage Server" in (await ada.slash(hall, command, member=bo)).private
    assert "yourself" in (await bar(mod)).private
    assert "Choose a member" in (await bar(world.bot_user)).private
    assert "not barred" in (await mod.slash(hall, "settings unbar", member=bo)).private
    await bar(bo)
    assert "already" in (await bar(bo)).private
    monkeypatch.setattr("cogs.moderation.commands.MOST_BARS", 1)
    assert "At most 1 " in (await bar(ada)).private


async def test_a_barred_member_starts_nothing_and_is_not_challenged(hall, ada, bo, bar):
    await bar(bo)
    for command in ("munchkin start", "battle start", "tournament start", "duel start", "duel challenge"):
        assert refused(await bo.slash(hall, command, thread=True))
    assert refused(await bo.slash(hall, "tournament host", game="showdown"))
    assert refused(await bo.press((await bo.slash(hall, "play")).panel, "Backstab"))
    assert "Bo is barred" in (await ada.slash(hall, "duel challenge", opponent=bo)).private
    assert (hall.board, hall.threads) == (None, [])


@pytest.mark.parametrize("command", ["munchkin start", "battle start", "tournament start", "duel challenge"])
async def test_no_control_of_a_lobby_seats_a_barred_member(world, hall, ada, bo, bar, command):
    await bar(bo)
    await ada.slash(hall, command)
    assert refused(await bo.press(hall.board, "Join"))
    for menu in [one for one in hall.board.controls if "options" in one and ":speed" not in one["custom_id"]]:
        assert refused(await bo.click(hall.board, menu["custom_id"], [menu["options"][0]["value"]]))


async def test_a_barred_member_can_watch_but_not_back_or_predict(world, hall, ada, bo, cy, bar):
    await bar(cy)
    await begin(hall, ada, bo, card=None)
    menu = await open_menu(cy, (await cy.press(hall.board, "Watch")).panel)
    assert refused(await cy.choose(menu, MENU, "0"))
    lists = world.channel("lists")
    await ada.slash(lists, "tournament start")
    await ada.press(lists.board, "Start")

    def calls():
        return [one["custom_id"] for one in lists.board.controls if ":predict:" in one["custom_id"]]

    await world.advance_until(calls)
    assert refused(await cy.click(lists.board, calls()[0]))


async def test_a_bar_takes_every_live_seat_and_a_rematch_invites_only_the_others(world, hall, ada, bo, cy, mod, bar):
    lobby = world.channel("lobby")
    await gather(lobby, ada, bo)
    await begin(hall, ada, bo, cy)
    assert "2 tables" in (await bar(bo)).private
    assert "**Bo**" not in lobby.board.text
    await world.advance_until(lambda: "**Mod** barred **Bo**" in hall.text)
    await mod.confirm(hall, "game stop")
    await bar(cy)
    await ada.press(hall.finale, "Rematch")
    assert "Decline" not in hall.board.labels
    await mod.slash(hall, "settings unbar", member=bo)
    await bo.press(lobby.board, "Join")
    assert "**Bo**" in lobby.board.text


async def test_a_bar_removes_an_entrant_and_stops_a_latecomer(world, hall, six, bar):
    await host(hall, six[:4], rounds=3)
    await bar(six[1])
    await bar(six[4])
    await world.advance(10)
    assert "Bo has been removed" in hall.text
    assert not any(six[1] in one.board.mentions for one in tables(hall))
    assert refused(await six[4].press(hall.board, "Join"))


async def test_a_seat_that_a_crash_left_to_a_barred_member_goes_at_their_next_click(world, hall, ada, bo, mod):
    await gather(hall, ada, bo)
    await world.bot.house.database.write(bars.put(hall.guild.id, bars.Bar(bo.id, mod.id, 0)))
    await world.crash()
    await bo.press(hall.board, "Rules")
    assert "**Bo**" not in hall.board.text


async def test_places_close_up_and_the_record_comes_back_whole(world, hall, six, mod, bar):
    for nth, member in enumerate(six[:3]):
        book = Book(hall.guild.id, member.id, nth, 1000, ("1 = 1", ()))
        await world.bot.house.database.write(
            book.enrol(member.name, ""),
            book.add("overview", "all", 9 - nth, 1, 1),
            book.champion(member.name, 0, "", 3),
        )

    async def shown():
        return [(await six[0].slash(hall, command)).text for command in ("leaderboard", "tournament champions")]

    before = await shown()
    await bar(six[0])
    board, roll = await shown()
    assert "Ada" not in board + roll
    assert "🥇 Bo" in board
    await mod.slash(hall, "settings unbar", member=six[0])
    assert await shown() == before


async def test_a_bar_is_one_servers_own(world, ada, bar):
    await bar(ada)
    elsewhere = world.guild().channel()
    await world.settle()
    await ada.slash(elsewhere, "munchkin start")
    assert "Ada" in elsewhere.board.text


async def test_a_bar_outlasts_both_members_erasure_and_is_exported(world, hall, bo, mod, bar):
    await bar(bo)
    assert f"by {mod.mention}" in (await mod.slash(hall, "settings show")).private
    assert "the bar stays" in (await bo.slash(hall, "privacy delete")).private
    await erase(bo, hall)
    export = json.loads((await bo.slash(hall, "privacy export")).message.files[0].text)
    assert [(row["user_id"], row["moderator_id"]) for row in export["data"]["bars"]["rows"]] == [
        (str(bo.id), "another member")
    ]
    await erase(mod, hall)
    await world.restart()
    assert query(world, "SELECT user_id, moderator_id FROM bars") == [(bo.id, None)]
    assert refused(await bo.slash(hall, "duel start"))


async def test_without_a_league_channel_the_commands_own_answer_names_who_did_it(world, hall, bo, mod, bar):
    assert "said here" in (await bar(bo)).private
    await mod.slash(hall, "settings unbar", member=bo)
    barred, lifted = hall.text.splitlines()
    assert f"**Mod** {mod.mention} barred **Bo**" in barred
    assert f"**Mod** {mod.mention} lifted the bar on **Bo**" in lifted
    assert not hall.pings
    assert query(world, "SELECT * FROM bar_news") == []


async def test_the_league_channel_is_told_once_and_in_order_through_a_crash(world, hall, news, bo, mod, bar):
    await bar(bo)
    news.deny("send_messages")
    await mod.slash(hall, "settings unbar", member=bo)
    await bar(bo)
    await world.kill()
    news.allow("send_messages")
    await world.start()
    await world.advance(10)
    barred = f"⛔ **Mod** {mod.mention} barred **Bo** {bo.mention} from this server's games."
    assert news.text.splitlines() == [barred, f"🕊️ **Mod** {mod.mention} lifted the bar on **Bo** {bo.mention}.", barred]
    assert query(world, "SELECT * FROM bar_news") == []
