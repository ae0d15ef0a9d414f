"""/settings card: a server's own names and faces for Backstab's cards."""

import json
import random

import pytest

from cogs.munchkin import store as own_cards
from cogs.munchkin.settings import usual_faces
from tests.chat.munchkin_table import gather
from tests.chat.stored import traces

BOSS = "Old King Crumpet"


@pytest.fixture
def mod(world):
    return world.member("Moderatrix", moderator=True)


async def meet_a_monster(world, hall, *members):
    """Play until the board shows a fight, and give the monster's usual name."""
    await gather(hall, *members, rules="backstab")
    await members[0].press(hall.board, "Start")
    await world.play_out(hall, random.Random(1), until=lambda: hall.board and "Pass" in hall.board.labels)
    return world.bot.house.tables.here(hall.id).session.game.view(None).table.card


def thumbnail(hall):
    return hall.board.embeds[-1]["thumbnail"]["url"]


async def test_a_name_and_a_face_are_set_apart_and_restored_together(world, hall, mod):
    cat = hall.guild.emoji("cat")
    await mod.slash(hall, "settings card", card="old king crumpet", name="Whiskers")
    await mod.slash(hall, "settings card", card="Whiskers", emoji=":cat:")
    await world.crash()
    assert f"{cat} **Whiskers** · {BOSS}" in (await mod.slash(hall, "settings show")).private
    assert "Whiskers" not in (await mod.slash(world.guild().channel(), "settings show")).private
    restored = (await mod.slash(hall, "settings card", card=BOSS)).private
    assert "usual name and face" in restored
    assert "Whiskers" not in restored
    assert cat not in restored


async def test_rules_use_the_servers_name_and_face_at_a_table_and_in_help(hall, mod, ada, bo):
    cat = hall.guild.emoji("cat")
    await mod.slash(hall, "settings card", card=BOSS, name="*Tom*", emoji=cat)
    await gather(hall, ada, bo, rules="backstab")
    at_table, in_help = (await ada.press(hall.board, "Rules")).panel, (await ada.slash(hall, "help")).panel
    await ada.choose(in_help, "Read a game's rules", "Backstab")
    for rules in (at_table, in_help):
        await ada.choose(rules, "Page 1 of", "The crown and the boss")
        assert rf"{cat} **\*Tom\***" in rules.text
        assert BOSS not in rules.text


async def test_a_mistake_is_named_and_changes_nothing(world, hall, mod):
    foreign, unboosted = world.guild().emoji("dog"), hall.guild.emoji("owl", available=False)
    for options, cause in [
        ({"card": "Old King Crumpit"}, f"Did you mean {BOSS}?"),
        ({"card": "Banana Peel"}, "not a monster or a piece of gear"),
        ({"name": "x" * 33}, "1 to 32"),
        ({"name": "\u200b"}, "1 to 32"),
        ({"emoji": "🐱"}, "not one of this server's own emoji"),
        ({"emoji": foreign}, "not one of this server's own emoji"),
        ({"emoji": unboosted}, "cannot use that emoji"),
    ]:
        assert cause in (await mod.slash(hall, "settings card", **{"card": BOSS, "name": "Tom"} | options)).private
    assert "**Card** · none" in (await mod.slash(hall, "settings show")).private


async def test_cards_are_suggested_by_either_name(hall, mod):
    await mod.slash(hall, "settings card", card=BOSS, name="Whiskers")
    for typed, cards in (("whisk", [BOSS]), ("CRUMP", [BOSS]), ("haddock", ["Wet Haddock"]), ("zzz", [])):
        assert [one["value"] for one in (await mod.autocomplete(hall, "settings card", card=typed)).choices] == cards
    assert len((await mod.autocomplete(hall, "settings card", card="")).choices) == 25


async def test_a_live_board_takes_the_name_as_plain_text_and_the_record_does_not(world, hall, mod, ada, bo):
    cat, monster = hall.guild.emoji("cat"), await meet_a_monster(world, hall, ada, bo)
    await mod.slash(hall, "settings card", card=monster, name="**Tom** @everyone", emoji=cat)
    assert r"\*\*Tom\*\* \@everyone" in hall.board.text
    assert thumbnail(hall).endswith(f"/{hall.guild.emojis[cat]['id']}.webp")
    log = (await ada.slash(hall, "game log")).files[0].text
    assert "**Tom** @everyone" in log
    assert cat not in log
    await mod.confirm(hall, "game stop")
    record = (await ada.slash(hall, "game export")).files[0].text
    assert (monster in record, "Tom**" in record) == (True, False)


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_deleted_emoji_gives_way_to_the_usual_face(world, hall, mod, ada, bo, while_down):
    cat, monster = hall.guild.emoji("cat"), await meet_a_monster(world, hall, ada, bo)
    usual = thumbnail(hall)
    await mod.slash(hall, "settings card", card=monster, name="Tom", emoji=cat)
    if while_down:
        await world.stop()
    hall.guild.delete_emoji(cat)
    if while_down:
        await world.start()
        await ada.slash(hall, "game show")
    await world.settle()
    assert (thumbnail(hall), cat in hall.board.text, "Tom" in hall.board.text) == (usual, False, True)
    assert f"The emoji for {monster} is deleted" in (await mod.slash(hall, "settings show")).private


async def test_a_name_is_exported_and_erased_with_its_author_who_need_not_play(world, hall, mod, ada, bo):
    cat, monster = hall.guild.emoji("cat"), await meet_a_monster(world, hall, ada, bo)
    await mod.slash(hall, "settings card", card=monster, name="Xanthippe")
    await world.member("Other", moderator=True).slash(hall, "settings card", card=monster, emoji=cat)
    held = json.dumps(json.loads((await mod.slash(hall, "privacy export")).files[0].text))
    assert ("Xanthippe" in held, cat in held) == (True, False)
    await mod.press((await mod.slash(hall, "privacy delete")).panel, "Delete my data")
    assert ("Xanthippe" in hall.board.text, cat in hall.board.text) == (False, True)
    assert "Xanthippe" not in (await ada.slash(hall, "game log")).files[0].text
    assert not traces(world, mod, "Xanthippe")


async def test_the_settings_fit_with_every_card_changed(world, hall, mod):
    parts = {"name": "*" * 32, "face": hall.guild.emoji("w" * 32)}
    rows = [(card, part, mod.id, given) for card in usual_faces() for part, given in parts.items()]
    await world.bot.database.write(*(own_cards.put(hall.guild.id, *row) for row in rows))
    shown = (await mod.slash(hall, "settings show")).private
    assert f"**Card** · {len(usual_faces())} with" in shown
    assert "…and " in shown
