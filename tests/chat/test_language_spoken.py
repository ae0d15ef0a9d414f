"""Which language is spoken to whom."""

import pytest

from bot import language
from bot.chat import languages
from bot.language import Catalogue
from bot.sessions import session

GERMAN = {"**{name}** opened a table in {thread}. Come and play!": "{name} spielt in {thread}."}
GERMAN |= {"⚙️ This server's settings": "Einstellungen", "Join": "Mitspielen", "Play": "Spielen"}
GERMAN |= {"Settings need the Manage Server permission. Ask someone who has it.": "Verboten."}


@pytest.fixture(autouse=True)
def _tiny_catalogue(monkeypatch):
    real = language.catalogue
    tiny = Catalogue({(None, english): (text,) for english, text in GERMAN.items()}, lambda count: int(count != 1))
    monkeypatch.setattr(language, "catalogue", lambda code: tiny if code == "de" else real(code))
    for module in (languages, session):
        monkeypatch.setattr(module, "languages", lambda: ("en", "de", "es-ES"))


@pytest.fixture
def spoken(world):
    return world.bot.house.languages


@pytest.mark.parametrize(("locale", "code"), [("de", "de"), ("es-419", "es-ES"), ("en-GB", "en"), ("ja", None)])
def test_a_locale_gets_the_nearest_language(locale, code):
    assert languages.nearest(locale) == code


async def test_a_channel_and_its_threads_differ_from_the_server_until_given_its_language(world, hall, spoken):
    await spoken.choose(hall.guild.id, hall.id, "de")
    thread, mod = hall.thread(), world.member("Mod", moderator=True)
    await mod.slash(thread, "settings show")
    assert [spoken.of(hall.guild.id, one) for one in (None, hall.id, thread.id)] == ["en", "de", "de"]
    await mod.slash(hall, "settings language", language="English", channel=hall)
    assert spoken.chosen(hall.guild.id) == {}


async def test_a_private_answer_is_in_the_members_language_or_else_the_servers(world, hall, spoken):
    await spoken.choose(hall.guild.id, languages.SERVER, "de")
    mod = world.member("Mod", moderator=True)
    assert "This server's settings" in (await mod.slash(hall, "settings show")).private
    mod.locale = "ja"
    assert "Einstellungen" in (await mod.slash(hall, "settings show")).private


async def test_a_public_answer_is_in_the_channels_language(hall, ada, spoken):
    await spoken.choose(hall.guild.id, hall.id, "de")
    await ada.slash(hall, "munchkin start", thread=True)
    assert any("Ada spielt in" in one.text for one in hall.messages)


async def test_a_table_keeps_its_language_through_a_change_and_a_restart(world, hall, ada, spoken):
    await spoken.choose(hall.guild.id, languages.SERVER, "de")
    await ada.slash(hall, "munchkin start")
    await spoken.choose(hall.guild.id, languages.SERVER, "es-ES")
    await world.restart()
    assert world.bot.house.languages.of(hall.guild.id) == "es-ES"
    await world.member("Bob").press(hall.board, "Mitspielen")
    await world.member("Cy").press(hall.board, "Mitspielen")
    assert "Cy" in hall.board.text


async def test_a_members_refusal_is_in_their_language_and_their_lobby_in_the_servers(hall, ada):
    ada.locale = "de"
    assert "Verboten." in (await ada.slash(hall, "settings language", language="English")).private
    await ada.slash(hall, "munchkin start")
    assert hall.board.button("Join")


async def test_a_new_server_is_welcomed_in_its_own_locale(world, hall, spoken):
    guild = hall.guild
    guild.locale = "de"
    guild.emit("GUILD_CREATE", guild.payload() | {"system_channel_id": str(hall.id)})
    await world.settle()
    assert hall.messages[-1].button("Spielen")
    assert spoken.of(guild.id) == "de"
