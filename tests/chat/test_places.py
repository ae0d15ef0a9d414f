"""Places where a game cannot be played, and settings whose channel, role, zone or rules have gone."""

import pytest

from bot.chat.drafts import MOST_A_MEMBER, Drafts
from bot.errors import StoreError
from bot.timing.scheduler import Scheduler

HOUR = 3600
TAKE = "Open another table in a thread"


@pytest.fixture
def arrange(hall, mod):
    """Set a cup whose sign-up opens in an hour."""
    usual = {"day": "Tuesday", "time": "14:00", "zone": "UTC", "signup": 60}
    return lambda **options: mod.slash(hall, "settings cup set", **usual | options)


async def test_a_private_thread_without_the_bot_is_refused_until_it_is_added(world, hall, ada, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(hall.guild, "emit", lambda *_, **__: None)
        den = hall.thread(private=True)
    hall.guild.removed = True  # Discord refuses each call on the thread, as it does in a server that the bot has left.
    assert "Mention me" in (await ada.slash(den, "munchkin start")).private
    hall.guild.removed = False
    await ada.slash(den, "munchkin start")
    assert den.board


async def test_a_locked_thread_and_a_voice_chat_without_connect_are_refused(world, hall, mod, arrange):
    locked, lounge = hall.thread(), hall.guild.voice()
    locked.lock(archived=False)
    lounge.deny("connect")
    await world.settle()
    for place, advice in ((locked, "unlock"), (lounge, "Connect")):
        assert advice in (await mod.slash(place, "duel start")).private
        assert advice in (await mod.slash(place, "settings cup set", day="Friday", time="9", zone="UTC")).private
        assert place.messages == []


async def test_a_server_without_the_bot_user_gets_the_invite_link(world, hall, ada, arrange):
    hall.guild.kick_bot()
    await world.settle()
    assert "oauth2/authorize" in (await ada.slash(hall, "duel start")).private
    assert "oauth2/authorize" in (await arrange()).private


async def test_threads_of_one_game_have_different_names(hall, ada, bo):
    for member in (ada, ada, bo):
        await member.slash(hall, "munchkin start", thread=True)
    assert len({thread.name for thread in hall.threads}) == 3
    assert not any(name in thread.name for thread in hall.threads for name in ("Ada", "Bo"))


@pytest.mark.parametrize("command", ["battle start", "tournament start", "duel challenge"])
async def test_an_offer_outlives_a_strangers_erasure_a_restart_and_a_refusal(world, hall, ada, bo, cy, command):
    await ada.slash(hall, "munchkin start")
    offer = (await bo.slash(hall, command)).panel.snapshot()
    await world.bot.house.erasure.erase(cy.id)
    await world.restart()
    hall.deny("create_public_threads")
    assert "Create Public Threads" in (await bo.press(offer, TAKE)).private
    hall.allow()
    await bo.press(offer, TAKE)
    assert "Bo" in hall.threads[0].board.text


async def test_an_offered_rematch_gives_everyone_their_pick_back(world, hall, ada, bo, cy):
    await ada.slash(hall, "tournament start", per_bracket=1, pace="instant")
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    finale = await world.play_out(hall)
    await cy.slash(hall, "munchkin start")
    offer = (await ada.press(finale, "Rematch")).panel
    await world.restart()
    await ada.press(offer, TAKE)
    (thread,) = hall.threads
    await bo.press(thread.board, "Join")
    tables = world.bot.house.tables
    assert tables.here(thread.id).session.picks == (await tables.last_played(hall.id)).draft.picks


async def test_offers_are_bounded_for_each_member_and_lapse_when_they_say(world, hall, ada, bo, cy):
    await ada.slash(hall, "munchkin start")
    others = (await cy.slash(hall, "duel start")).panel
    offers = []
    for _ in range(6):
        await world.advance(1)
        offers.append((await bo.slash(hall, "duel start")).panel)
    assert "lapsed" in (await bo.press(offers[0], TAKE)).private
    await cy.press(others, TAKE)
    assert len(hall.threads) == 1
    assert f"<t:{world.time + HOUR:.0f}:R>" in offers[-1].text
    await world.advance(HOUR)
    assert "lapsed" in (await bo.press(offers[-1], TAKE)).private


def test_what_is_kept_for_one_member_is_not_pushed_out_or_erased_by_another():
    kept = Drafts(Scheduler(lambda: 0))
    own, flood = kept.put(1, "form"), [kept.put(2, nth) for nth in range(300)]
    assert sum(kept.get(key) is not None for key in flood) == MOST_A_MEMBER
    kept.forget(2)
    assert (kept.get(own), kept.get(flood[-1])) == ("form", None)


async def test_a_waiting_cup_warns_an_idle_lobby_and_then_closes_it(world, hall, mod, ada, bo, arrange):
    await mod.slash(hall, "settings turn", time="1 day")
    await ada.slash(hall, "munchkin start")
    await arrange()
    await world.advance(HOUR + 100)
    await bo.press(hall.board, "Join")
    await world.advance(100)
    assert "Munchkin" in hall.board.text
    await world.advance(30)
    assert "The weekly cup" in hall.board.text
    assert hall.text.count("cup is waiting") == 1


async def test_a_waiting_cup_tells_a_live_game_and_leaves_it_alone(world, hall, mod, ada, arrange):
    await mod.slash(hall, "settings turn", time="1 day")
    await ada.slash(hall, "munchkin start")
    await ada.press(hall.board, "Start")
    await arrange()
    await world.advance(HOUR + 700)
    assert hall.text.count("opens when this game ends") == 1
    assert "Draw" in " ".join(hall.board.labels)


async def test_a_cup_skips_a_hidden_channel_and_does_without_a_deleted_role(world, hall, mod, arrange):
    lists, role = world.channel("lists"), hall.guild.role("Jousters")
    await arrange(channel=lists, role=role)
    lists.deny("view_channel")
    hall.guild.emit("GUILD_ROLE_DELETE", {"guild_id": str(hall.guild.id), "role_id": str(role.id)})
    await world.advance(2 * HOUR)
    shown = (await mod.slash(hall, "settings show")).private
    assert "hidden from me" in shown
    assert "role has been deleted" in shown
    lists.allow()
    await world.advance(HOUR)
    assert lists.messages == []
    await world.advance(166 * HOUR + 1)
    assert "Join" in lists.board.labels
    assert lists.pings == []


async def test_a_withdrawn_zone_ruleset_and_situation_are_done_without(world, hall, mod, ada, arrange):
    await arrange()
    await world.bot.database.write(
        ("UPDATE cups SET zone = 'Atlantis/Poseidonis'", ()),
        ("INSERT INTO preferences VALUES (?, ?)", (hall.guild.id, '{"rules": {"munchkin": "retired"}}')),
        ("INSERT INTO jester_lines VALUES (?, ?, ?)", (hall.guild.id, mod.id, '{"munchkin": {"tea": ["Milk?"]}}')),
    )
    shown = (await mod.slash(hall, "settings show")).private
    assert all(part in shown for part in ("time zone no longer exists", "“retired”", "tea"))
    await ada.slash(yard := world.channel("yard"), "munchkin start")
    assert yard.board
    await world.advance(HOUR + 1)
    assert "Join" in hall.board.labels


async def test_a_zone_that_may_mean_several_places_gets_a_choice(hall, mod, arrange):
    asked = await arrange(zone="IST")
    await mod.choose(asked.panel, "Choose the time zone", "Asia/Kolkata")
    assert "Kolkata" in (await mod.slash(hall, "settings show")).private


async def test_lines_in_a_guessed_encoding_are_shown_and_in_the_wrong_shape_get_the_template(hall, mod):
    saved = '[munchkin]\nopening = ["Hello", "Café ouvert"]'.encode("cp1252")
    told = (await mod.slash(hall, "settings lines", file=("lines.toml", saved))).message.text
    assert all(part in told for part in ("learned 2 lines", "UTF-8", "Café ouvert"))
    refusal = (await mod.slash(hall, "settings lines", file=("lines.txt", "Hello\nGoodbye"))).message
    assert "under situations" in refusal.text
    assert "Café ouvert" in refusal.files[0].data.decode()


async def test_uploads_are_bounded_for_each_member(world, hall, mod):
    upload = ("lines.toml", '[munchkin]\nopening = "Hello"')
    told = [(await mod.slash(hall, "settings lines", file=upload)).private for _ in range(13)]
    assert ["Try again in 60 s" in one for one in told] == [False] * 12 + [True]
    await world.advance(60)
    assert "learned" in (await mod.slash(hall, "settings lines", file=upload)).private


@pytest.mark.parametrize(
    ("broken", "error", "told"),
    [
        ("bot.store.database.Database.write", StoreError("full"), "nothing has changed"),
        ("bot.store.database.Database.write", StoreError("cut off", uncertain=True), "may have been saved"),
        ("bot.chat.settings.prefer", RuntimeError("before the commit"), "nothing has changed"),
        ("bot.chat.settings.overview", RuntimeError("after the commit"), "may have been saved"),
        ("bot.chat.settings.overview", StoreError("a read after the commit"), "may have been saved"),
    ],
)
async def test_nothing_has_changed_is_said_only_when_it_is_known(world, hall, mod, monkeypatch, broken, error, told):
    async def fail(*_, **__):
        raise error

    world.expect_errors()
    await mod.slash(hall, "settings talk", amount="silent")
    with monkeypatch.context() as patch:
        patch.setattr(broken, fail)
        assert told in (await mod.slash(hall, "settings pace", speed="fast")).private
