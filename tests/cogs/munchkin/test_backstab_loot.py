"""Backstab's version 2 in the chat: prices, gear, neighbours, the boss, and Rules as pages."""

import pytest
from msgspec.structs import replace

from bot.content.shipped import content_at
from bot.games.munchkin.backstab.cards import MONSTER_DOOR, Content
from bot.games.munchkin.backstab.loot import BadStuff, Effects
from bot.games.munchkin.backstab.piles import Piles
from bot.games.munchkin.backstab.rules import Backstab
from bot.render.munchkin.backstab.effects import bad_text, effects_text
from tests.chat.munchkin_table import gather, mover

SHIPPED = content_at(Backstab, 2)


@pytest.fixture
def deal(monkeypatch, hall):
    """Seat members before a Cross Swan of force 13 with a Stale Baguette, and give them with the hero first."""

    async def first_draw(*members, trick="Pocket Sand", **numbers):
        swan = replace(SHIPPED.monsters["Cross Swan"], force=13, levels=2, loot=6, damage=50)
        numbers = {
            "force": 5,
            "pair_force": 0,
            "help": 5,
            "monsters": SHIPPED.monsters | {"Cross Swan": swan},
        } | numbers
        monkeypatch.setattr("bot.sessions.opening.content_of", lambda _: replace(SHIPPED, **numbers))
        monkeypatch.setattr(Content, "deck", lambda _: [MONSTER_DOOR])
        monkeypatch.setattr(Content, "trick_pile", lambda _: [trick] * 20)
        monkeypatch.setattr(Piles, "monster_with_gear", lambda _: ("Cross Swan", "Stale Baguette"))
        monkeypatch.setattr(Piles, "gear", lambda _: "Stale Baguette")
        await gather(hall, *members, rules="backstab")
        await members[0].press(hall.board, "Start")
        first = members.index(mover(hall))
        await members[first].press(hall.board, "Draw")
        return members[first:] + members[:first]

    return first_draw


async def test_the_board_shows_the_card_and_the_hero_each_price_with_its_odds(hall, ada, bo, cy, deal):
    hero, kind, greedy = await deal(ada, bo, cy)
    assert "### Cross Swan ⚔️13" in hall.board.text
    assert "has 5 + 🎲: **needs help**, and then **4+**." in hall.board.text
    assert "🥖 Stale Baguette (weapon +1)\n-# **Lose:** 50 HP\n" in hall.board.text  # There is no level to lose.
    assert not (await kind.choose(hall.board, "name your price", "Help for free")).private
    assert hall.board.text.count("✅") == 1
    await greedy.choose(hall.board, "name your price", "Help for a level")
    offers = {f"{kind.name} for free · 50%", f"{greedy.name} for a level · 50%"}
    assert {*hall.board.labels[:3]} == {*offers, "Fight alone · 0%"}
    assert "Win together, and both draw a trick." in hall.board.embeds[-1]["description"]
    hand = (await hero.press(hall.board, "My hand")).panel
    assert "Baguette (weapon, +1 force, Kitchen set) would give you 1 more force." in hand.text
    await hero.choose(hand, "Use a trick", f"Pocket Sand: with {kind.name} for free")
    assert "Pocket Sand" in hall.text


async def test_the_board_counts_the_underdogs_force(hall, ada, bo, deal):
    swan = replace(SHIPPED.monsters["Cross Swan"], force=9, levels=2)
    leader, behind = await deal(ada, bo, monsters=SHIPPED.monsters | {"Cross Swan": swan}, help=9, trick="Mirror")
    assert "Underdog" not in hall.board.text
    await behind.choose(hall.board, "name your price", "Help for free")
    await leader.press(hall.board, f"{behind.name} for free · 100%")
    await behind.press(hall.board, "Draw")
    assert "has 7 + 🎲" in hall.board.text
    assert "🐾 **Underdog:** +2 force" in hall.board.text


async def test_a_false_offer_names_a_price_and_looks_like_a_true_one(hall, ada, bo, deal):
    _, liar = await deal(ada, bo, trick="False Friend")
    hand = (await liar.press(hall.board, "My hand")).panel
    await liar.choose(hand, "false offer", "False Friend: seem to help for the gear")
    assert "You lay False Friend, and seem to offer help for the gear." in hand.text
    assert hall.board.labels[0] == f"{liar.name} for the gear · 50%"
    assert "False Friend" not in hall.board.embeds[-1]["description"] + str(hall.board.components)


async def test_many_offers_share_a_menu_and_my_hand_shows_the_gear(world, hall, ada, bo, cy, deal):
    hero, *rivals = await deal(ada, bo, cy, world.member("Di"))
    for rival in rivals:
        await rival.choose(hall.board, "name your price", "Help for the coins")
    assert hall.board.text.count("· asks coins") == 3
    assert "You wear 🥖 Stale Baguette." in (await hero.press(hall.board, "My hand")).private
    assert "🥖 **Stale Baguette**: weapon" in (await rivals[0].press(hall.board, "My hand")).private
    await hero.choose(hall.board, "3 offers · up to 67%", f"{rivals[1].name} for the coins")
    assert "Draw" in hall.board.labels


async def test_at_five_the_board_says_whose_neighbours_are_asked(world, hall, ada, bo, cy, deal):
    hero, *_ = await deal(ada, bo, cy, world.member("Di"), world.member("Ed"))
    table = hall.board.embeds[-1]["description"]
    assert f"Asking {hero.name}'s neighbours" in table
    assert (table.count("💭"), table.count("✅")) == (2, 0)


async def test_whoever_may_not_heckle_is_told_the_one_reason(world, hall, ada, bo, cy, deal):
    hero, neighbour, other, *_ = await deal(ada, bo, cy, world.member("Di"), world.member("Ed"))
    assert "your own fight" in (await hero.press(hall.board, "Heckle")).private
    assert "two neighbours" in (await other.press(hall.board, "Heckle")).private
    await neighbour.press(hall.board, "Pass")
    assert "already chosen" in (await neighbour.press(hall.board, "Heckle")).private


async def test_the_boss_offers_neither_help_nor_flight(hall, ada, bo, deal):
    _, rival = await deal(ada, bo, goal=2)
    assert "Win: the game!" in hall.board.text
    assert "name your price" not in str(hall.board.components)
    await rival.press(hall.board, "Heckle")
    assert "Jeers added 1." in hall.board.text
    assert "**needs a trick** to win" in hall.board.text
    assert hall.board.labels[:2] == ["Fight the boss · 0%", "My hand"]


async def test_a_flight_that_cannot_succeed_names_its_cost(hall, ada, bo, deal):
    swan = replace(SHIPPED.monsters["Cross Swan"], damage=50, effects=Effects(flee=-4))
    _, rival = await deal(ada, bo, monsters=SHIPPED.monsters | {"Cross Swan": swan})
    await rival.press(hall.board, "Pass")
    assert "Flee · lose 25 HP" in hall.board.labels


async def test_the_table_shows_a_curse_after_the_fight(hall, ada, bo, deal):
    hero, rival = await deal(ada, bo, trick="Jelly Knees")
    await rival.press((await rival.press(hall.board, "My hand")).panel, "Lay Jelly Knees")
    await hero.press(hall.board, "Flee · 67% safe")
    assert "🦵" in hall.board.embeds[-1]["description"]


async def test_rules_opened_in_the_lobby_still_turn_their_pages_after_the_start(world, hall, ada, bo):
    await gather(hall, ada, bo, rules="backstab")
    rules = (await bo.press(hall.board, "Rules")).panel
    await ada.press(hall.board, "Start")
    await world.advance(5)
    await bo.choose(rules, "Page 1 of", "Cellar: gear")
    assert "Stale Baguette" in rules.text


async def test_help_turns_the_same_pages(hall, ada):
    card = (await ada.slash(hall, "help")).panel
    await ada.choose(card, "Read a game's rules", "Backstab")
    await ada.choose(card, "Page 1 of", "The crown and the boss")
    assert "Old King Crumpet" in card.text
    assert card.select("Read a game's rules")


def test_a_cards_text_is_made_from_all_its_effects():
    effects = Effects(force=2, suits={"Rogue": -1}, aid=-2, flee=1, armour=5, luck=-1, rowdy=True, numb="boots")
    assert effects_text(effects) == (
        "+2 force, Rogues get −1, help adds 2 less, +1 to flee, take 5 less damage, roll 2 dice, keep the worst, "
        "jeers count against you, your boots do nothing"
    )
    assert bad_text(SHIPPED, BadStuff("hat", "Jelly Knees")) == "your hat, catch 🦵 Jelly Knees"
