"""Unlocking and wearing titles and arms."""

import pytest

from bot.render.pictures.charges import CHARGES
from bot.render.pictures.heraldry import TINCTURES, blazon
from bot.render.regalia import Arms
from bot.render.story import narrator_at, passages
from cogs.league.scoring.achievements import achievements
from cogs.progress.album.catalogue import pages
from cogs.progress.wardrobe import cards, store, tables
from cogs.progress.wardrobe.unlocks import Deeds, items


async def chooser(member, channel):
    return (await member.press((await member.slash(channel, "profile")).panel, "Wear it")).panel


async def dress(member, channel):
    panel = await chooser(member, channel)
    await member.choose(panel, "Title", "Stranger")
    await member.choose(panel, "Charge", "Turnip")
    return panel


def session_in(world, channel):
    return world.bot.house.tables.by_channel[channel.id].session


def test_everything_on_offer_can_be_drawn_and_every_page_gives_a_title():
    assert items()["colour"].keys() | items()["metal"].keys() == TINCTURES.keys()
    assert items()["charge"].keys() == CHARGES.keys()
    assert {one.page for one in items()["title"].values()} - {""} == {page.key for page in pages()}


def test_chosen_parts_replace_those_of_the_name():
    arms = blazon("Ada", Arms("pink", "ice", "goose"))
    assert {arms.field, arms.contrast} == {TINCTURES["pink"], TINCTURES["ice"]}
    assert (arms.charge, arms.design) == (CHARGES["goose"], blazon("Ada").design)


@pytest.mark.parametrize(
    ("deeds", "colour"),
    [(Deeds(60, (), ()), "green"), (Deeds(59, ["monsters-1"], ()), "orange"), (Deeds(0, (), ["all_rounder"]), "pink")],
)
def test_a_rank_a_page_and_an_achievement_each_unlock(deeds, colour):
    assert {key for key, item in items()["colour"].items() if deeds.unlock(item)} == {"red", "blue", colour}


async def test_every_title_is_within_reach_of_a_member_who_has_them_all(hall, ada, monkeypatch):
    async def everything(*_):
        return Deeds(10**6, [page.key for page in pages()], achievements())

    monkeypatch.setattr("cogs.progress.wardrobe.controls.deeds_of", everything)
    panel, offered = await chooser(ada, hall), set()
    for nth in 1, 2, 3:
        offered |= {one["value"] for one in panel.select("Title")["options"]}
        await ada.press(panel, f"More titles ({nth} of 3)")
    assert offered == {cards.NOTHING, *items()["title"]}


async def test_a_locked_or_unknown_choice_is_refused(world, hall, ada):
    panel = await chooser(ada, hall)
    assert "60 more renown" in panel.text
    menu = panel.select("Charge")
    menu["options"] += [{"label": key, "value": key} for key in ("crown", "dragon")]  # As an outdated card might offer.
    assert "Reach the rank of Legend" in (await ada.choose(panel, "Charge", "crown")).private
    assert "no longer on offer" in (await ada.choose(panel, "Charge", "dragon")).private
    assert await store.worn_by(world.bot.database, hall.guild.id) == {}
    await ada.press(panel, "Still locked")
    assert "Crown** · Reach the rank of Legend" in panel.text


async def test_only_your_own_profile_offers_the_chooser(world, hall, ada):
    assert "Wear it" not in (await world.moderator().slash(hall, "profile", member=ada)).panel.labels


async def test_a_title_reaches_the_lobby_outlives_a_restart_and_can_be_taken_off(world, hall, ada):
    await ada.slash(hall, "munchkin start")
    await dress(ada, hall)
    await world.advance(5)
    assert "*Stranger*" in hall.board.text
    await world.restart()
    await ada.press(hall.board, "Add bot")
    assert "*Stranger*" in hall.board.text
    await ada.choose(await chooser(ada, hall), "Title", "None")
    await world.advance(5)
    assert "Stranger" not in hall.board.text


async def test_arms_reach_the_podium_and_no_move_reads_them(world, hall, ada, monkeypatch):
    await dress(ada, hall)
    await world.moderator().slash(hall, "munchkin start")
    await ada.press(hall.board, "Join")
    session = session_in(world, hall)
    monkeypatch.setattr(store, "worn_by", None)
    await world.moderator().press(hall.board, "Start")
    await world.play_out(hall)
    narrator = narrator_at(session, session.game)
    told = [passage for event in session.log for passage in passages(narrator, event)]
    podium = [picture for passage in told for picture in passage.pictures if picture.name == "podium.png"][-1]
    assert {one.name: one.arms for one in podium.draw.arguments[1] if one.arms} == {ada.name: Arms(charge="turnip")}


@pytest.mark.parametrize("how", ["barred", "erased"])
async def test_the_jester_uses_a_title_until_its_member_is_gone(world, hall, ada, monkeypatch, how):
    monkeypatch.setattr(tables, "_GAMES_A_GREETING", 1)
    panel = await dress(ada, hall)
    host = world.moderator()
    await host.slash(hall, "battle start")
    await ada.press(hall.board, "Join")
    await host.press(hall.board, "Start")
    await world.advance_until(lambda: any("“Stranger”" in one.text for one in hall.messages), 20)
    if how == "barred":
        await host.slash(hall, "settings bar", member=ada)
        assert "barred" in (await ada.choose(panel, "Charge", "Fish")).private
    else:
        await ada.press((await ada.slash(hall, "privacy delete")).panel, "Delete my data")
    await world.advance(1)
    session = session_in(world, hall)
    narrator = narrator_at(session, session.game)
    assert "Stranger" not in "".join(one.text for event in session.log for one in passages(narrator, event))
    assert await store.worn_by(world.bot.database, hall.guild.id) == {}


async def test_a_crowded_lobby_keeps_its_titles_under_players(world, hall, ada):
    await dress(ada, hall)
    await ada.slash(hall, "tournament start")
    for nth in range(9):
        await world.member(f"Guest {nth}").press(hall.board, "Join")
    await world.advance(5)
    assert "Stranger" not in hall.board.text
    assert "*Stranger*" in (await ada.press(hall.board, "Players")).private
