"""Which language is spoken to whom. The harness's members have English clients."""

import pytest

from bot import language
from bot.chat import languages
from bot.language import Catalogue
from bot.sessions import session

GERMAN = {"Done.": "Fertig.", "**{name}** opened a table in {thread}. Come and play!": "{name} spielt in {thread}."}
GERMAN |= {"⚙️ This server's settings": "Einstellungen", "Join": "Mitspielen"}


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


async def test_a_private_answer_is_in_the_members_language_or_else_the_servers(world, hall, spoken, monkeypatch):
    await spoken.choose(hall.guild.id, languages.SERVER, "de")
    mod = world.member("Mod", moderator=True)
    assert "This server's settings" in (await mod.slash(hall, "settings show")).private
    monkeypatch.setattr(languages, "nearest", lambda _: None)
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
