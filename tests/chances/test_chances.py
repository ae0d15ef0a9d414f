"""Chances come from public facts alone, and follow the position and the set-up."""

import random

import pytest
from msgspec.structs import replace

from bot.content.chances import chances_of, forecaster_of, model_of, sides_of, winning_side
from bot.content.shipped import content_at, content_of, stock_options
from bot.games.autoplay import deal
from bot.games.battle.classic import Classic as Battle
from bot.games.battle.gauntlet import Gauntlet
from bot.games.battle.roster import Enemy, Hero, Roster, Weapon
from bot.games.duel.clash import Stance
from bot.games.duel.showdown import Showdown
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.cards import Gang, Options
from bot.games.munchkin.classic import Classic as Munchkin
from bot.games.registry import listed_modes
from tests.chances.tables import TABLES, prompts, reseeded
from tests.games.backstab_tables import put, stacked
from tests.games.secrets import scrambler_of


def short_showdown(seed="seed", champions=("Knight", "Witch")):
    """Give the champions so little HP that their pairing is solved at once."""
    content = content_of(Showdown)
    weak = {name: replace(one, hp=12, shield=min(one.shield, 1)) for name, one in content.champions.items()}
    return deal(Showdown, seed, replace(content, champions=weak), stock_options(Showdown), champions)


DEALS = {**{name: table.deal for name, table in TABLES.items()}, "showdown": short_showdown}


def look_alike(game, chance):
    """Give a game that a spectator could not tell from this one, with another seed and other secrets."""
    twin = reseeded(game, f"another {chance.random()}")
    twin.dice.count += chance.randint(1, 99)
    if scramble := scrambler_of(type(game)):
        scramble(twin, None, chance)
    assert twin.view(None) == game.view(None)
    return twin


@pytest.mark.parametrize("name", DEALS)
def test_games_that_look_the_same_have_the_same_chances(name):
    game, chance, compared = DEALS[name]("seed"), random.Random(0), 0
    for _ in prompts(game, 100 if name == "showdown" else 20):
        if len((prompt := game.prompt()).seats) > 1:  # One has made a secret choice, and the rest have not.
            game.play(prompt.seats[0], chance.choice(game.legal(prompt.seats[0])))
        saved, chances = game.save(), chances_of(game)
        assert chances_of(look_alike(game, chance)) == chances
        assert game.save() == saved
        assert len(chances) == len(sides_of(game))
        assert sum(chances) == pytest.approx(1)
        assert min(chances) >= 0
        compared += 1
    assert compared
    assert chances_of(game) == [side == winning_side(game) for side in range(len(sides_of(game)))]


@pytest.mark.parametrize("name", [name for name, table in TABLES.items() if table.fitted_on])
def test_every_feature_has_been_fitted(name):
    game = DEALS[name]("seed")
    found = {one for _ in prompts(game) for features in forecaster_of(game).features().values() for one in features}
    assert found
    assert found <= model_of(TABLES[name].model).features.keys()


@pytest.mark.parametrize("mode", listed_modes(), ids=lambda mode: f"{mode.game}-{mode.rules}")
def test_just_the_games_with_decisions_have_sides(mode):
    game = deal(mode, "seed", content_of(mode), stock_options(mode))
    assert bool(sides_of(game)) == bool(game.playing())


def munchkin(*classes, deck=None):
    game = deal(Munchkin, "seed", content_of(Munchkin), Options(deck), classes)
    return game, [pick.calling for pick in game.picks]


def test_a_fallen_munchkin_has_no_chance_and_the_first_home_has_it_all():
    game, _ = munchkin("Rogue", "Wizard", "Fighter")
    game.state.fallen = [1]
    assert [chance > 0 for chance in chances_of(game)] == [True, False, True]
    game.state.winners = [2]
    assert chances_of(game) == [0, 0, 1]


@pytest.mark.parametrize(
    ("deck", "favourite"),
    [(("Goblin",) * 5, "Fighter"), (("Pitfall",) * 10 + ("Goblin", "Merchant", "Treasure") * 4, "Rogue")],
)
def test_the_deck_decides_which_class_is_the_favourite(deck, favourite):
    game, classes = munchkin("Rogue", "Fighter", deck=deck)
    assert chances_of(game)[classes.index(favourite)] > 0.6


@pytest.mark.parametrize("card", ["Fairy", "Dragon", "Merchant", Gang(("Vampire",) * 20)])
def test_a_deck_that_nobody_can_win_with_favours_nobody(card):
    game, _ = munchkin("Wizard", "Wizard", deck=(card,) * 10_000)
    assert chances_of(game) == pytest.approx([0.5, 0.5], abs=0.15)


@pytest.mark.parametrize(("version", "door"), [(2, "draw"), (3, "door:open")])
def test_a_strong_hero_at_the_boss_is_far_likelier_to_win_than_a_weak_one(version, door):
    def chance_at_the_boss(force):
        game = stacked(content_at(Backstab, version))
        for seat in range(3):
            put(game, seat, level=9, force=13)
        put(game, 0, force=force)
        for move in (door, "pass", "pass"):
            game.play(game.prompt().seats[0], move)
        return chances_of(game)[0]

    assert chance_at_the_boss(9) < 0.3
    assert chance_at_the_boss(19) > 0.8


def test_a_tired_boss_favours_whoever_has_reached_it():
    game = stacked(content_of(Backstab))
    for seat, level in enumerate((9, 7, 7)):
        put(game, seat, level=level, force=10)
    fresh = chances_of(game)[0]
    game.state.table.boss_fatigue = 6
    assert chances_of(game)[0] > fresh + 0.15


def battle(*, hero_hp=20, blow=5, enemy_hp=20, enemy_blow=5):
    party, enemies = (Hero("Ann", "Knight", hero_hp, 0),), (Enemy("Rat", enemy_hp, 0, 10, enemy_blow),)
    return deal(Battle, "seed", content_of(Battle), Roster(party, enemies, (Weapon("Sword", "Sword", blow, 10),)))


def test_a_battles_chances_follow_its_set_up():
    assert chances_of(battle(blow=20))[0] > 0.95
    assert chances_of(battle(enemy_blow=20))[0] < 0.05


def test_a_battle_too_long_to_play_out_still_has_a_favourite():
    assert chances_of(battle(hero_hp=999, blow=2, enemy_hp=900, enemy_blow=1))[0] > 0.7


def test_a_drawn_battle_ends_with_no_chance_for_either_side():
    game = battle(blow=0, enemy_blow=0)
    assert list(prompts(game))
    assert (winning_side(game), chances_of(game)) == (None, [0, 0])


def test_stronger_enemies_in_the_last_stage_lower_a_gauntlets_chance_from_the_start():
    content = content_of(Gauntlet)
    *early, last = content.stages
    pools = tuple(tuple(replace(one, damage=one.damage * 3 // 2) for one in pool) for pool in last.pools)
    harder = replace(content, stages=(*early, replace(last, pools=pools)))
    usual, hard = (chances_of(deal(Gauntlet, "seed", one, stock_options(Gauntlet)))[0] for one in (content, harder))
    assert hard < usual - 0.1


@pytest.mark.parametrize(("weight", "favourite"), [(99, 0), (1, 1)])
def test_a_gauntlets_last_fight_is_played_out(weight, favourite):
    """Everyone is one blow from falling, so whoever strikes first wins."""
    content = content_of(Gauntlet)
    brute = Enemy("Brute", 1, 0, weight, 999)
    one_fight = replace(content, stages=(replace(content.stages[-1], pools=((brute,),)),), twists=())
    game = deal(Gauntlet, "seed", one_fight, stock_options(Gauntlet))
    assert chances_of(game)[favourite] > 0.9


def test_showdowns_chances_are_the_value_of_the_position():
    game = short_showdown(champions=("Orc", "Orc"))
    assert chances_of(game) == (0.5, 0.5)
    game.state.stances = (Stance(0), Stance(0))
    assert chances_of(game) == (0.5, 0.5)
    # Sudden death is rock, paper, scissors, which a player who lacks one of the three wins a third of the time.
    game.state.last = ("strike", "guard")
    assert chances_of(game) == pytest.approx((1 / 3, 2 / 3))
