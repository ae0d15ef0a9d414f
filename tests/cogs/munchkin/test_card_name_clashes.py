"""/settings card never leaves two cards with one name."""

import pytest

from bot.content.lookalikes import look_alike
from cogs.munchkin import store as own_cards
from cogs.munchkin.settings import usual_faces

FIRST, SECOND = [*usual_faces()][:2]


@pytest.mark.parametrize(
    "name", ["goblin", "GOB LIN", "Góblin!", "G\u043eblin", "G\u041eBL\u0406N", "GobIin", "G0b1in", "\uff27oblin"]
)
def test_a_name_in_disguise_is_seen_through(name):
    assert look_alike(name, "Goblin")


@pytest.mark.parametrize(("first", "second"), [("Mail", "Mall"), ("Rat 1", "Rat 2"), ("🐱", "🐶"), ("???", "!!!")])
def test_different_names_are_told_apart(first, second):
    assert not look_alike(first, second)


async def test_another_cards_name_is_refused_whether_usual_or_the_servers(world, hall):
    mod = world.moderator()
    await mod.slash(hall, "settings card", card=FIRST, name="Whiskers")
    assert "goes by “Whiskers”" in (await mod.slash(hall, "settings card", card=SECOND, name="whiskers")).private
    assert "would be taken for" in (await mod.slash(hall, "settings card", card=SECOND, name=FIRST.upper())).private
    await mod.slash(hall, "settings card", card=FIRST, name="WHISKERS")
    assert (await own_cards.load(world.bot.database, hall.guild.id))["name"] == {FIRST: "WHISKERS"}


async def test_a_name_is_not_restored_while_another_card_has_it(world, hall):
    mod, names = world.moderator(), {FIRST: "Whiskers", SECOND: FIRST}
    await world.bot.database.write(*(own_cards.put(hall.guild.id, card, "name", 1, names[card]) for card in names))
    assert "Rename it first" in (await mod.slash(hall, "settings card", card=FIRST)).private
    for card in (SECOND, FIRST):
        assert "usual name and face" in (await mod.slash(hall, "settings card", card=card)).private


async def test_two_cards_cannot_take_one_name_at_once(world, hall):
    mod = world.moderator()
    await world.together(*(mod.slash(hall, "settings card", card=card, name="Tom") for card in (FIRST, SECOND)))
    assert len((await own_cards.load(world.bot.database, hall.guild.id))["name"]) == 1
