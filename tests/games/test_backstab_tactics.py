"""How the bot plays version 2 of Backstab. The numbers are the fixture's, so tuning the shipped ones breaks nothing."""

import pytest
from msgspec.structs import replace

from bot.games.autoplay import play_on, policy_named
from bot.games.dice import Dice
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.backstab.tactics.hero import Hero
from bot.games.munchkin.backstab.tactics.worth import TRICK
from tests.games.backstab_tables import put, stacked
from tests.games.test_backstab_loot import CONTENT


def facing(monster, gear="Tavern Stool", hands=(), seed="seed", **hero):
    """Give a game of three Fighters whose window on this monster is open."""
    game = stacked(CONTENT, hands=hands, seed=seed)
    put(game, 0, **hero)
    table = game.state.table
    table.card, table.gear, table.phase, table.waiting = monster, gear, "rivals", [1, 2]
    return game


def answered(game, *answers):
    for seat, answer in enumerate(answers, 1):
        game.play(seat, answer)
    return game


@pytest.mark.parametrize(
    ("answers", "move"),
    [(("help:level", "help"), "team:2"), (("help:free", "help:gear"), "team:1"), (("pass", "pass"), "flee")],
)
def test_a_hero_who_needs_help_takes_the_cheapest_or_flees(answers, move):
    assert answered(facing("Show-Off Rooster"), *answers).bot_move(0) == move


def test_a_hero_refuses_a_price_that_outweighs_the_help():
    assert answered(facing("Nosy Watchdog", force=6), "help:gear", "pass").bot_move(0) == "fight"


@pytest.mark.parametrize(("team_trick", "gain"), [(True, TRICK), (False, -TRICK)])
def test_a_hero_counts_the_trick_on_the_side_that_deals_it(team_trick, gain):
    content = replace(CONTENT, loot=replace(CONTENT.loot, team_trick=team_trick))
    hero = Hero(replace(facing("Late Snail").view(0), content=content))
    assert hero.kept("free") - hero.lone_prize == pytest.approx(gain)


def test_of_equal_offers_a_hero_takes_that_of_the_player_behind():
    game = facing("Show-Off Rooster")
    put(game, 1, level=4)
    assert answered(game, "help", "help").bot_move(0) == "team:2"


@pytest.mark.parametrize(("hat", "move"), [("", "help:gear"), ("Bucket of State", "help:level")])
def test_a_rival_asks_for_the_gear_only_if_it_would_wear_it(hat, move):
    game = facing("Cross Swan", "Honking Nose", force=8, hat="Bucket of State")
    put(game, 1, hat=hat)
    assert game.bot_move(1) == move


def test_a_rival_does_not_risk_a_fall_for_a_long_shot():
    game = facing("Cross Swan")
    put(game, 1, hp=10)
    assert not game.bot_move(1).startswith("help")


def test_rivals_gang_up_on_a_hero_at_the_boss():
    game = facing("Old King Crumpet", "", hands=[[], ["Angry Mother"], []], level=9, force=17)
    assert (game.bot_move(1), game.bot_move(2)) == ("lay:Angry Mother", "heckle")


@pytest.mark.parametrize(
    ("figures", "move"),
    [({"coins": 30}, "buy-force"), ({"coins": 15}, "buy-gear"), ({"coins": 5, "hp": 60}, "buy-potion")],
)
def test_a_bot_buys_what_it_values_most(figures, move):
    game = facing("Merchant", "Honking Nose", **figures)
    game.state.table.phase = "merchant"
    assert game.bot_move(0) == move


@pytest.mark.parametrize(
    ("habit", "move"), [("always-gouge", "help:level"), ("always-free", "help:free"), ("always-help", "help")]
)
def test_a_habit_offers_help_at_its_price(habit, move):
    assert policy_named(Backstab, habit)(facing("Cross Swan"), 1, Dice(habit, "policy")) == move


def test_the_habit_of_never_teaming_refuses_even_free_help():
    game = answered(facing("Show-Off Rooster"), "help:free", "pass")
    assert policy_named(Backstab, "never-team")(game, 0, Dice("", "policy")) == "flee"


@pytest.mark.parametrize("habit", Backstab.habits)
def test_every_habit_plays_a_game_with_loot_to_its_end(habit):
    game = stacked(CONTENT, seed=habit)
    game.dice = Dice(habit, "play")
    while play_on(game, {0: Backstab.habits[habit]}, Dice(habit, "policy")):
        pass
    assert sorted(game.outcome().places) == [1, 2, 3]
