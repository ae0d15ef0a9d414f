"""Backstab in the chat, with version 1's cards: its windows, its private hands, and what the table may see."""

import pytest

from bot.content.shipped import content_at
from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.rules import Backstab
from tests.chat.munchkin_table import gather, mover


@pytest.fixture(autouse=True)
def version_1(monkeypatch):
    monkeypatch.setattr("bot.sessions.opening.content_of", lambda _: content_at(Backstab, 1))


@pytest.fixture
def stacked(monkeypatch):
    """Make every card a Vampire, and deal only tricks of the given kind."""

    def stack(trick):
        monkeypatch.setattr(Content, "deck", lambda _: ["Vampire"])
        monkeypatch.setattr(Content, "trick_pile", lambda _: [trick] * 20)

    return stack


async def draw_first(hall, *members):
    await gather(hall, *members, rules="backstab")
    await members[0].press(hall.board, "Start")
    hero = mover(hall)
    await hero.press(hall.board, "Draw")
    return hero, *(member for member in members if member is not hero)


@pytest.mark.parametrize("option", [{"deck": ("deck.txt", "Goblin\n" * 5)}, {"shuffle": True}, {"ties": "monster"}])
async def test_classics_options_are_refused_by_name(hall, ada, option):
    answer = await ada.slash(hall, "munchkin start", rules="backstab", **option)
    assert f"Only the Classic rules take {next(iter(option))}" in answer.private
    assert hall.board is None


async def test_a_laid_trick_passes_for_a_heckle_until_the_fight(hall, ada, bo, cy, stacked):
    stacked("War Drums")
    hero, sly, loud = await draw_first(hall, ada, bo, cy)
    hand = (await sly.press(hall.board, "My hand")).panel
    await sly.press(hand, "Lay War Drums")
    assert "You lay War Drums" in hand.text
    await loud.press(hall.board, "Heckle")
    (line,) = [line for line in hall.board.text.splitlines() if line.endswith("jeer.")]
    assert sly.name in line
    assert loud.name in line
    log = await hero.slash(hall, "game log")
    assert "jeer." in log.files[0].text
    assert "Drums" not in hall.text + str(hall.board.components) + log.files[0].text
    await hero.press(hall.board, "Fight alone")
    assert f"{sly.name} plays **War Drums**" in hall.text


async def test_a_silent_rival_passes_unpinged_and_the_hero_adds_a_trick_in_private(world, hall, ada, bo, stacked):
    stacked("Flaming Sword")
    hero, _ = await draw_first(hall, ada, bo)
    await world.advance_until(lambda: "Nobody lifts a finger" in hall.board.text)
    assert hall.pings == []
    assert "ran out of time" not in hall.text
    assert "Sword" not in hall.text + str(hall.board.components)
    await hero.choose((await hero.press(hall.board, "My hand")).panel, "trick", "Flaming Sword: fight alone")
    assert f"{hero.name} plays **Flaming Sword**" in hall.text


async def test_the_board_gives_the_winning_rolls_and_warns_the_hero_of_a_heckler(hall, ada, bo, stacked):
    stacked("War Drums")
    _, rival = await draw_first(hall, ada, bo)
    assert "### Vampire ⚔️9" in hall.board.text
    assert "has 6 + 🎲: wins on **4+**, or **any roll** with help" in hall.board.text
    await rival.press(hall.board, "Heckle")
    assert "wins on **4+**." in hall.board.text
    assert "📣 may hide a trick" in hall.board.text
    assert hall.board.labels[:2] == ["Fight alone · 50%", "Flee · 67% safe"]


async def test_each_offer_has_a_button_and_the_winner_takes_the_crown(hall, ada, bo, cy, monkeypatch):
    monkeypatch.setattr(Content, "deck", lambda _: ["Goblin"])
    hero, first, second = await draw_first(hall, ada, bo, cy)
    for rival in (first, second):
        await rival.press(hall.board, "Help")
    await hero.press(hall.board, f"{second.name} for the coins · 100%")
    assert f"{hero.name}, with {second.name}, rolls" in hall.text
    assert f"👑 `Lv2` {hero.name}" in hall.board.text


async def test_a_rule_is_told_once_and_details_keep_what_the_table_leaves_out(hall, ada, bo, cy, stacked):
    stacked("War Drums")
    hero, rival = await draw_first(hall, ada, bo)
    await rival.press(hall.board, "Pass")
    await hero.press(hall.board, "Flee")
    await rival.press(hall.board, "Draw")
    assert hall.text.count("it looks just like a heckle") == 1
    assert (await cy.press(hall.board, "Details")).private.count("0 coins") == 2


async def test_help_is_not_offered_when_only_a_ghost_is_asked(hall, ada, bo, monkeypatch):
    monkeypatch.setattr(Content, "deck", lambda _: ["Dragon"])
    hero, rival = await draw_first(hall, ada, bo)
    await rival.press(hall.board, "Pass")
    await hero.press(hall.board, "Fight alone")
    await rival.press(hall.board, "Draw")
    assert "A ghost cannot help" in hall.board.text
    assert "Help +3" not in hall.board.labels
    assert "Heckle · bet 3" in hall.board.labels


async def test_the_stall_gives_each_class_its_figure_and_offers_only_what_somebody_can_buy(hall, ada, bo, monkeypatch):
    monkeypatch.setattr(Content, "deck", lambda _: ["Merchant"])
    await gather(hall, ada, bo, rules="backstab")
    for member in (ada, bo):
        await member.choose(hall.board, "class", "Fighter")
    await ada.press(hall.board, "Start")
    await mover(hall).press(hall.board, "Draw")
    assert "(Fighter: +2)" in hall.board.text
    assert "(Wizard: 100)" in hall.board.text
    assert not any("force" in label for label in hall.board.labels)
    assert "+1 trick · 💰5" in hall.board.labels


async def test_three_members_play_a_whole_game_through_a_restart(world, hall, ada, bo, cy):
    await draw_first(hall, ada, bo, cy)
    await world.play_out(hall, until=lambda: "Round 3" in hall.board.text)
    await world.restart(downtime=3600)
    finale = await world.play_out(hall)
    assert finale.embeds[0]["description"].count("🥇") == 1
    assert "🃏" in hall.text


async def test_a_hand_loses_its_tricks_when_the_game_moves_on(world, hall, ada, bo, stacked):
    stacked("War Drums")
    _, rival = await draw_first(hall, ada, bo)
    hand = (await rival.press(hall.board, "My hand")).panel
    await world.advance_until(lambda: "Nobody lifts a finger" in hall.board.text)
    await world.advance(3)
    assert hand.controls == []
    assert "War Drums" in hand.text
