"""Backstab's version 3 in the chat: doors, the boss, counter-offers, records of trust, and the private warning."""

import random

import pytest
from msgspec.structs import replace

from bot.content.shipped import content_of
from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.loot import Effects
from bot.games.munchkin.backstab.piles import Piles
from bot.games.munchkin.backstab.rules import Backstab
from tests.chat.munchkin_table import gather, mover
from tests.phone import SCREEN, height
from tests.sampling import sample

SHIPPED = content_of(Backstab)


@pytest.fixture
def start(monkeypatch, hall):
    """Seat members of force 5 before a Cross Swan of force 11, and give them with the hero first."""

    async def first_door(*members, trick="Mirror", **numbers):
        swan = replace(SHIPPED.monsters["Cross Swan"], force=11, levels=2, loot=6, damage=10)
        numbers |= {"force": 5, "pair_force": 0, "help": 5, "monsters": SHIPPED.monsters | {"Cross Swan": swan}}
        monkeypatch.setattr("bot.sessions.opening.content_of", lambda _: replace(SHIPPED, **numbers))
        monkeypatch.setattr(Content, "trick_pile", lambda _: [trick] * 20)
        monkeypatch.setattr(Piles, "monster_with_gear", lambda _: ("Cross Swan", "Stale Baguette"))
        monkeypatch.setattr(Piles, "gear", lambda _: "Stale Baguette")
        await gather(hall, *members, rules="backstab")
        await members[0].press(hall.board, "Start")
        first = members.index(mover(hall))
        return members[first:] + members[:first]

    return first_door


def table(hall):
    return hall.board.embeds[-1]["description"]


async def bid(hall, hero, rival):
    await hero.press(hall.board, "Open door")
    await rival.choose(hall.board, "name your price", "Help for a level")


async def test_the_open_door_shows_its_monster_its_gear_and_the_chance_alone(hall, ada, bo, start):
    hero, _ = await start(ada, bo, trick="Flaming Sword")
    assert "Cross Swan ⚔️11" in table(hall)
    assert "Stale Baguette" in table(hall)
    assert hall.board.labels[:2] == ["Open door · 0% alone", "Hidden door"]
    assert "With **Flaming Sword** your chance alone is" in (await hero.press(hall.board, "My hand")).private


async def test_only_the_bidder_answers_a_counter_offer_and_their_help_is_counted(hall, ada, bo, start):
    hero, rival = await start(ada, bo)
    await bid(hall, hero, rival)
    assert "Helped 0, betrayed 0." in table(hall)
    await hero.choose(hall.board, "Counter-offer", f"Counter: {rival.name} for the gear")
    assert mover(hall) is rival
    assert "**for the gear**, not for a level" in table(hall)
    assert "wait for the answer" in (await hero.press(hall.board, "My hand")).private
    await rival.press(hall.board, "Accept for the gear")
    assert "Helped 1, betrayed 0." in (await hero.press(hall.board, "Details")).private


async def test_a_refusal_leaves_the_heros_trick_secret_and_no_second_counter(hall, ada, bo, start):
    hero, rival = await start(ada, bo, trick="Flaming Sword")
    await bid(hall, hero, rival)
    hand = (await hero.press(hall.board, "My hand")).panel
    await hero.choose(hand, "Counter-offer with a trick", f"Flaming Sword: with {rival.name} for free")
    assert "You play Flaming Sword if" in hand.text
    await rival.press(hall.board, "Refuse")
    assert "Sword" not in hall.board.text
    assert "Counter" not in str(hall.board.components)
    assert "withdrawn" in (await rival.press(hall.board, "My hand")).private


async def test_a_betrayal_counts_only_once_it_is_revealed(hall, ada, bo, start):
    hero, liar = await start(ada, bo, trick="False Friend")
    await hero.press(hall.board, "Open door")
    await liar.choose((await liar.press(hall.board, "My hand")).panel, "false offer", "for the gear")
    assert "betrayed 0" in table(hall)
    await hero.choose(hall.board, "Counter-offer", "for free")
    assert "Your offer is false" in (await liar.press(hall.board, "My hand")).private
    await liar.press(hall.board, "Accept")
    assert "Helped 0, betrayed 1." in (await hero.press(hall.board, "Details")).private


@pytest.mark.parametrize("label", ["Fight alone · 0%", "Flee"])
async def test_a_trick_that_would_save_the_fight_is_named_in_private_before_the_roll(hall, ada, bo, start, label):
    hero, rival = await start(ada, bo, trick="Flaming Sword")
    await hero.press(hall.board, "Open door")
    await rival.press(hall.board, "Pass")
    before = hall.board.text
    answer = await hero.press(hall.board, label)
    assert "**Flaming Sword** lifts this fight from 0%" in answer.private
    assert hall.board.text == before
    await hero.press(answer.panel, label)
    assert mover(hall) is rival


async def test_the_boss_is_a_door_and_can_be_fled(hall, ada, bo, start):
    hero, rival = await start(ada, bo, goal=2)
    assert "no levels" in table(hall)
    assert "vs boss" in table(hall)
    assert "round" not in table(hall)
    await hero.press(hall.board, "Face the boss")
    await rival.press(hall.board, "Pass")
    await hero.press(hall.board, "Flee")
    assert mover(hall) is rival


async def test_the_merchant_says_when_the_boss_ignores_his_piece(world, hall, ada, bo, start, monkeypatch):
    for name, monster in SHIPPED.monsters.items():
        if monster.boss:
            monkeypatch.setitem(SHIPPED.monsters, name, replace(monster, effects=Effects(numb="weapon")))
    await start(ada, bo, loot=replace(SHIPPED.loot, merchant_every=1))
    await world.play_out(hall, random.Random(0), until=lambda: "### The Merchant" in table(hall))
    assert "The boss ignores this piece." in table(hall)


@pytest.mark.sampling
@pytest.mark.parametrize("seats", sample([6], [2, 4, 6]))
async def test_members_play_a_whole_game_on_a_board_that_fits_a_phone(world, hall, seats):
    members = [world.member(f"Bartholomew the {nth}th") for nth in range(seats)]
    await gather(hall, *members, rules="backstab")
    await members[0].press(hall.board, "Start")

    def over():
        if not hall.finale:
            assert height({"embeds": hall.board.embeds, "components": hall.board.components}) <= SCREEN
        return hall.finale

    assert "🥇" in (await world.play_out(hall, until=over)).text
