"""The Gauntlet's rules, and its draw of the day."""

import pytest
from msgspec.structs import replace

from bot.content.shipped import content_of
from bot.errors import RefusedError
from bot.games.autoplay import at_random, deal, play_on
from bot.games.battle.combat import HeroState
from bot.games.battle.daily import bots_clear, screened_draw
from bot.games.battle.events import Onslaught
from bot.games.battle.gauntlet import Finished, Gauntlet, Options
from bot.games.battle.party import Claim
from bot.games.battle.roster import Enemy, Roster, Weapon
from bot.games.battle.route import Reward, Screen, Stage, outfitted, refreshed
from bot.games.dice import Dice
from tests.games.scripted import Scripted
from tests.sampling import sample

CONTENT = content_of(Gauntlet)
SLUG = Enemy("Slug", hp=1, defense=0, weight=200, damage=0)


def run(seed="seed", draw="draw", content=CONTENT):
    return deal(Gauntlet, seed, content, Options(content.party, draw=draw))


def against(*enemies):
    stages = tuple(Stage("Lane", ((enemy,),)) for enemy in enemies)
    return run(content=replace(CONTENT, stages=stages, rests=(Reward("Nothing"),)))


def fight_on(game, policies=None):
    dice = Dice(game.seed, "policy")
    while not game.view(None).offer and play_on(game, policies or {}, dice):
        pass


def test_the_draw_fixes_enemies_and_rewards_and_the_seed_fixes_the_dice():
    assert run("one").route == run("two").route != run("one", "another draw").route
    assert len({tuple(enemy.aim for enemy in run(str(seed)).state.fight.enemies) for seed in range(9)}) > 1


def test_three_different_rewards_follow_every_fight_but_the_last():
    assert [len(set(leg.offer)) for leg in run().route] == [3, 3, 3, 3, 0]


def test_an_enemy_hits_the_hero_that_it_showed_and_then_shows_another():
    game = against(Enemy("Wasp", hp=50, defense=0, weight=15, damage=9))
    shown, game.dice = game.state.fight.enemies[0].aim, Scripted(3)
    game.step()
    (onslaught,) = (event for event in game.drain() if isinstance(event, Onslaught))
    assert [turn.hero for turn in onslaught.turns] == [shown]
    assert game.state.fight.enemies[0].aim == 3


def test_wounds_mana_and_weapons_carry_over_and_the_fallen_get_up():
    game = against(SLUG, SLUG)
    fight_on(game)
    game.state.fight.heroes[1:3] = [HeroState(7, 15, 1), HeroState(0, 30)]
    game.play(0, "reward:0")
    assert game.state.fight.heroes[1:3] == [HeroState(7, 15, 1), HeroState(CONTENT.rising_hp, 30)]


def test_the_pick_goes_round_the_party_and_passes_over_the_fallen():
    game, pickers = against(*[SLUG] * 5), []
    for stage in range(4):
        fight_on(game)
        if stage == 2:
            game.state.fight.heroes[2].hp = 0
        pickers += game.prompt().seats
        game.play(pickers[-1], "reward:0")
    assert pickers == [0, 1, 3, 3]


def test_a_rest_restores_a_share_and_never_more_than_all():
    mage = replace(CONTENT.party[1], hp=20, mana=50)
    after = refreshed([mage, mage], [HeroState(2, 0), HeroState(19, 45)], Reward("Nap", heals=50, mana=20), 1)
    assert after == [HeroState(12, 10), HeroState(20, 50)]


def test_gear_changes_only_the_kinds_that_it_names():
    sword, bow = Weapon("Sword", "Sword", 10, 40), Weapon("Bow", "Bow", 5, 20)
    after = outfitted(Roster(weapons=(sword, bow)), Reward("Oil", kinds=("Sword",), damage=2, lighter=25))
    assert after.weapons == (Weapon("Sword", "Sword", 12, 30), bow)


def test_the_score_counts_fights_won_and_harm_done_in_the_last():
    game = against(SLUG, replace(SLUG, hp=40), SLUG)
    fight_on(game)
    assert game.view(None).score() == 100
    game.play(0, "reward:0")
    game.state.fight.enemies[0].hp = 30
    assert game.view(None).score() == 125


def test_a_cleared_run_adds_the_share_of_hp_left():
    game = against(SLUG)
    for hero in game.state.fight.heroes:
        hero.hp //= 2
    fight_on(game)
    assert (game.outcome().winners, game.outcome().score) == ([0, 1, 2, 3], 150)
    assert game.drain()[-1] == Finished(1, 150, 1)


def test_a_stalemate_ends_the_run():
    game = against(replace(SLUG, defense=999), SLUG)
    fight_on(game, dict.fromkeys(range(4), lambda *_: "attack:0"))
    assert (game.prompt(), game.outcome().winners, game.outcome().score) == (None, [], 0)


def test_classes_are_fixed():
    seating = Gauntlet.seating(CONTENT, Options(CONTENT.party))
    assert seating.admit(Claim(1, "Knight"), []) == Claim(1)
    with pytest.raises(RefusedError, match="same party"):
        seating.choose(Claim(1), [], "Knight")


def test_a_days_draw_is_fair_and_belongs_to_its_day():
    screen = Screen(runs=8, fewest=3, most=4, draws=20)
    draw = screened_draw(replace(CONTENT, screen=screen), "2030-01-01")
    clears = sum(bots_clear(CONTENT, draw, f"{draw} trial {nth}") for nth in range(screen.runs))
    assert screen.fewest <= clears <= screen.most
    hopeless = replace(CONTENT, screen=Screen(runs=1, fewest=2, most=2, draws=2))
    assert len({screened_draw(hopeless, day) for day in ("2030-01-01", "2030-01-01", "2030-01-18")}) == 2


@pytest.mark.parametrize(("clears", "kept"), [((0, 40), 1), ((40, 0), 0), ((0, 40, 9), 2), ((3, 25, 40), 1)])
def test_with_no_fair_draw_a_day_is_too_easy_before_it_is_hopeless(monkeypatch, clears, kept):
    draws = {}

    def clear(_, draw, seed):
        return int(seed.split()[-1]) < clears[draws.setdefault(draw, len(draws))]

    monkeypatch.setattr("bot.games.battle.daily.bots_clear", clear)
    content = replace(CONTENT, screen=replace(CONTENT.screen, draws=len(clears)))
    draw = screened_draw(content, "2030-01-01")
    assert draws[draw] == kept


@pytest.mark.sampling
def test_bots_clear_some_runs_and_random_play_hardly_any():
    runs = sample(30, 100)
    assert 0.25 <= sum(bots_clear(CONTENT, "", str(seed)) for seed in range(runs)) / runs <= 0.5
    runs = sample(30, 60)
    clears = 0
    for seed in range(runs):
        game, dice = run(str(seed), ""), Dice(str(seed), "policy")
        while play_on(game, dict.fromkeys(range(4), at_random), dice):
            pass
        clears += bool(game.outcome().winners)
    assert clears / runs < 0.05
