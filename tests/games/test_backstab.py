"""Version 1 of Backstab's rules, with stacked cards and scripted dice."""

from functools import partial

import pytest

from bot.content.shipped import content_at
from bot.errors import RefusedError
from bot.games.autoplay import play_on
from bot.games.dice import Dice
from bot.games.munchkin.backstab.cards import Options
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.table import Pick
from tests.games.backstab_tables import play, player, put, stacked

CONTENT = content_at(Backstab, 1)
table = partial(stacked, CONTENT)


@pytest.mark.parametrize(("roll", "level", "hp", "coins", "tricks"), [(3, 2, 100, 14, 0), (2, 1, 70, 10, 1)])
def test_a_hero_must_top_the_monster_and_a_loss_deals_a_trick(roll, level, hp, coins, tricks):
    game = play(table("Goblin", rolls=[roll]), "pass", "pass", "fight")
    hero = player(game, 0)
    assert (hero.level, hero.hp, hero.coins, len(game.state.hands[0])) == (level, hp, coins, tricks)


def test_a_helper_adds_three_and_takes_the_loot_and_a_trick():
    game = play(table("Vampire", rolls=[2]), "help", "help", "team:2")
    assert [(one.level, one.coins) for one in game.state.table.players] == [(3, 10), (1, 10), (1, 18)]
    assert list(map(len, game.state.hands)) == [0, 0, 1]


def test_a_loss_hurts_the_helper_too():
    game = play(table("Vampire", rolls=[1]), "help", "pass", "team:1")
    assert [one.hp for one in game.state.table.players] == [60, 60, 100]


@pytest.mark.parametrize(
    ("move", "roll", "coins"), [("fight", 6, [17, 7]), ("fight", 1, [10, 13]), ("flee", 6, [10, 13])]
)
def test_a_heckler_pays_a_winner_and_otherwise_gains(move, roll, coins):
    game = play(table("Goblin", rolls=[roll]), "heckle", "pass", move)
    assert [player(game, seat).coins for seat in (0, 1)] == coins


@pytest.mark.parametrize(("roll", "hp"), [(3, 100), (2, 80)])
def test_fleeing_needs_a_three_and_wastes_laid_tricks(roll, hp):
    game = play(table("Vampire", hands=[[], ["Cutpurse"]], rolls=[roll]), "lay:Cutpurse", "pass", "flee")
    assert (player(game, 0).hp, player(game, 0).coins, game.state.hands[1]) == (hp, 10, [])


@pytest.mark.parametrize(("trick", "twin"), [("War Drums", "heckle"), ("Cutpurse", "heckle"), ("False Friend", "help")])
def test_a_laid_trick_looks_like_an_honest_answer_until_the_fight(trick, twin):
    sly, honest = (play(table("Goblin", hands=[[], [trick]]), move, "pass") for move in (f"lay:{trick}", twin))
    assert (sly.drain(), sly.view(None), sly.view(0)) == (honest.drain(), honest.view(None), honest.view(0))
    assert sly.legal(0) == honest.legal(0)


def test_a_false_friend_who_is_not_chosen_stays_secret_and_is_kept():
    sly, honest = (
        play(table("Goblin", hands=[[], ["False Friend"]], rolls=[6]), move, "pass", "fight")
        for move in ("lay:False Friend", "help")
    )
    assert sly.drain() == honest.drain()
    assert sly.state.hands[1] == ["False Friend"]


def test_a_chosen_false_friend_takes_three_and_is_not_hurt():
    game = play(table("Goblin", hands=[[], ["False Friend"]], rolls=[5]), "lay:False Friend", "pass", "team:1")
    assert (game.events[-1].attack, player(game, 0).hp, player(game, 1).hp) == (7, 70, 100)


@pytest.mark.parametrize(
    ("own", "rolls", "totals"),
    [("Flaming Sword", [1], (11, 11)), ("Loaded Die", [2, 6], (11, 11)), ("Mirror", [1], (10, 7))],
)
def test_own_tricks_meet_boosts_and_a_wizards_are_one_stronger(own, rolls, totals):
    game = table("Goblin", classes=["Wizard"] * 2, hands=[[own], ["War Drums"]], rolls=rolls, pair_force=0)
    fight = play(game, "lay:War Drums", f"fight:{own}").events[-1]
    assert (fight.attack, fight.against) == totals


def test_thieves_take_coins_and_a_trick_from_the_hero():
    game = table("Goblin", hands=[["Mirror"], ["Cutpurse"], ["Sticky Fingers"]], rolls=[6])
    play(game, "lay:Cutpurse", "lay:Sticky Fingers", "fight")
    assert (player(game, 1).coins, game.state.hands) == (16, [[], [], ["Mirror"]])


@pytest.mark.parametrize(("level", "after"), [(4, 5), (9, 9)])
def test_tricks_give_a_level_but_never_the_last(level, after):
    game = table("Goblin", "Dragon", hands=[[], ["Smoke Bomb"], ["Coattails"]], rolls=[6])
    put(game, 1, level=level)
    put(game, 2, level=level)
    play(play(game, "pass", "lay:Coattails", "fight"), "pass", "pass", "flee:Smoke Bomb")
    assert (player(game, 1).level, player(game, 2).level) == (after, after)


def test_a_ghost_loses_two_levels_meddles_without_helping_and_spends_a_turn_rising():
    game = table("Dragon", "Goblin", "Treasure", rolls=[1, 6])
    put(game, 0, level=5)
    play(play(game, "pass", "pass", "fight"))
    assert (player(game, 0).level, len(game.state.hands[0])) == (3, 2)
    game.state.hands[0] = ["False Friend", "War Drums"]
    assert game.legal(0) == ["heckle", "pass", "lay:War Drums"]
    for seat, move in ((0, "pass"), (2, "pass"), (1, "fight"), (2, "draw")):
        game.play(seat, move)
    assert (player(game, 0).hp, game.prompt().seats) == (50, (1,))


@pytest.mark.parametrize(("calling", "hp"), [("Rogue", 50), ("Wizard", 100)])
def test_a_potion_catches_one_fall(calling, hp):
    game = table("Barfight", classes=[calling] * 2)
    put(game, 0, hp=5, level=4, potion=True)
    hero = player(play(game), 0)
    assert (hero.hp, hero.level, hero.potion) == (hp, 4, False)


def test_the_merchant_serves_everyone_who_can_pay():
    game = table("Merchant", classes=["Fighter"] * 4, hands=[[], ["Mirror", "Cutpurse", "Coattails"]])
    put(game, 0, coins=CONTENT.wares.force.price)
    put(game, 3, coins=4)
    play(game, "buy-force", "buy-trick", "buy-potion")
    assert (player(game, 0).force, player(game, 0).coins, player(game, 2).potion) == (7, 0, True)
    assert (game.state.hands[1][:2], len(game.state.hands[1])) == (["Cutpurse", "Coattails"], 3)
    assert game.prompt().seats == (1,)


def test_a_rogue_earns_double_and_ignores_pitfall_and_the_fairy_favours_a_wizard():
    game = table("Treasure", "Fairy", "Pitfall", classes=["Rogue", "Wizard"])
    put(game, 0, coins=0)
    put(game, 1, hp=10)
    play(play(play(game)))
    assert (player(game, 0).coins, player(game, 0).hp, player(game, 1).hp) == (20, 100, 30)
    assert list(map(len, game.state.hands)) == [1, 1]


def test_the_last_level_ends_the_game_at_once():
    game = table("Vampire", rolls=[6])
    put(game, 0, level=9)
    outcome = play(game, "pass", "pass", "fight").outcome()
    assert (game.prompt(), outcome.winners, outcome.capped, player(game, 0).level) == (None, [0], False, 10)


def test_a_dead_heat_at_the_round_limit_still_has_one_first_place():
    game = play(play(table("Barfight", "Barfight", classes=["Fighter"] * 2, rounds=1)))
    assert (game.prompt(), game.outcome().places, game.outcome().capped) == (None, [2, 1], True)


def test_a_clock_spends_no_tricks_or_coins():
    game = play(table("Dragon", "Merchant", hands=[["Smoke Bomb"], ["Angry Mother"]], rolls=[6]))
    assert game.timeout_move(1) == "pass"
    game.play(1, "pass")
    game.play(2, "pass")
    assert (game.bot_move(0), game.timeout_move(0)) == ("flee:Smoke Bomb", "flee")
    game.play(0, "flee")
    assert play(game).timeout_move(0) == "pass"


def test_a_bot_takes_the_helper_with_the_lowest_level():
    game = table("Vampire")
    put(game, 1, level=5)
    assert play(game, "help", "help").bot_move(0) == "team:2"


@pytest.mark.parametrize("habit", Backstab.habits)
def test_every_habit_plays_a_game_to_its_end(habit):
    game = Backstab(habit, CONTENT, Options(), [Pick(name) for name in CONTENT.classes])
    while play_on(game, {0: Backstab.habits[habit]}, Dice(habit, "policy")):
        assert all(len(hand) <= CONTENT.most_tricks for hand in game.state.hands)
    assert sorted(game.outcome().places) == [1, 2, 3]


@pytest.mark.parametrize(
    ("card", "figures", "move", "why"),
    [
        ("Goblin", {"hp": 0}, "help", "ghost cannot"),
        ("Merchant", {}, "buy-force", "too few coins"),
        ("Merchant", {"potion": True}, "buy-potion", "already carry"),
    ],
)
def test_a_button_that_is_only_for_others_says_why(card, figures, move, why):
    game = table(card)
    put(game, 1, **figures)
    with pytest.raises(RefusedError, match=why):
        play(game).play(1, move)
