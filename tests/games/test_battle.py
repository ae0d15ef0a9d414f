import pytest
from msgspec.structs import replace

from bot.content.shipped import content_of
from bot.errors import InputError
from bot.games.autoplay import at_random, deal, play_on
from bot.games.battle.classic import Classic
from bot.games.battle.events import Entered, Onslaught
from bot.games.battle.party import Claim
from bot.games.battle.roster import Enemy, Hero, Roster, Weapon
from bot.games.dice import Dice
from tests.games.scripted import Scripted
from tests.sampling import sample

CONTENT = content_of(Classic)
KINDS = ("Staff", "Sword", "Axe", "Knife", "Bow")
ARMOURY = tuple(Weapon(kind, kind, 7, 10, 11 * (kind == "Staff")) for kind in KINDS)
DUMMY = Enemy("Dummy", 100, 2, 200, 0)


def battle(*party, enemies=(DUMMY,), rolls=(), mana=100):
    heroes = tuple(one if isinstance(one, Hero) else Hero(one, one, 25, 3, mana) for one in party)
    game = Classic("seed", CONTENT, Roster(heroes, enemies, ARMOURY), [Claim()] * len(heroes))
    if rolls:
        game.dice = Scripted(*rolls)
    return game


def play(game, *moves):
    for move in moves:
        run_enemies(game)
        game.play(game.prompt().seats[0], move)
    run_enemies(game)
    return game.state


def run_enemies(game):
    while (prompt := game.prompt()) and not prompt.seats:
        game.step()


def offered(game, verb):
    return [int(move.split(":")[1]) for move in game.legal(game.prompt().seats[0]) if move.startswith(verb)]


@pytest.mark.parametrize(
    ("calling", "kinds", "spells"),
    [
        ("Knight", {"Sword", "Axe", "Knife"}, set()),
        ("Engineer", {"Axe", "Bow"}, set()),
        ("Thief", {"Sword", "Staff", "Bow"}, set()),
        ("Black Mage", {"Knife", "Staff"}, {"thunder", "fire"}),
        ("White Mage", {"Staff"}, {"cure", "venom", "paralyze"}),
    ],
)
def test_what_each_class_may_equip_and_cast(calling, kinds, spells):
    game = battle(calling)
    assert {KINDS[nth] for nth in offered(game, "equip")} == kinds
    play(game, f"equip:{offered(game, 'equip')[0]}")
    assert {move.split(":")[0] for move in game.legal(0)} == {"equip", "attack", *spells}


@pytest.mark.parametrize(
    ("part", "count"), [("party", 0), ("party", 5), ("enemies", 9), ("weapons", 0), ("weapons", 13)]
)
def test_a_battle_has_1_to_4_heroes_1_to_8_enemies_and_1_to_12_weapons(part, count):
    stock = CONTENT.presets["default"]
    roster = replace(stock, **{part: getattr(stock, part)[:1] * count})
    with pytest.raises(InputError, match=part):
        Classic("seed", CONTENT, roster, [Claim()] * len(roster.party))


def test_the_toy_does_nothing_and_weighs_20():
    state = play(battle("Knight"), "attack:0")
    assert (state.enemies[0].hp, state.queue[0].due) == (100, 40)


def test_a_hit_takes_damage_less_defense_or_nothing_and_hp_stops_at_zero():
    foes = (DUMMY, replace(DUMMY, defense=50), replace(DUMMY, hp=1))
    game = battle("Knight", enemies=foes)
    assert [one.hp for one in play(game, "equip:1", "attack:0", "attack:1", "attack:2").enemies] == [95, 100, 0]
    assert offered(game, "attack") == [0, 1]


def test_equipping_is_free_resolves_no_prompt_and_heroes_may_share_a_weapon():
    game = battle("Knight", "Thief")
    play(game, "equip:2", "equip:1")
    assert game.number == 1
    assert [one.weapon for one in play(game, "attack:0", "equip:1").heroes] == [1, 1]


def test_the_earliest_goes_and_a_tie_goes_to_whoever_was_queued_first():
    game = battle("Knight", "Thief", enemies=(replace(DUMMY, weight=20), replace(DUMMY, weight=30)))
    assert [(one.is_hero, one.who) for one in game.state.queue] == [(True, 0), (True, 1), (False, 0), (False, 1)]
    game.play(0, "equip:1")
    game.play(0, "attack:0")
    assert [(one.due, one.is_hero) for one in game.state.queue][2:] == [(30, False), (30, True)]


def test_a_run_of_enemy_turns_is_one_step_and_each_hits_a_random_living_hero():
    game = battle(Hero("Frail", "Thief", 2, 0), "Knight", enemies=(Enemy("Rat", 9, 0, 6, 5),), rolls=(1, 0, 0))
    game.step()
    (run,) = [event for event in game.events if isinstance(event, Onslaught)]
    assert [(one.hero, one.hero_hp) for one in run.turns] == [(1, 23), (0, 0), (1, 21)]


def test_the_five_phases_follow_in_order():
    game = battle("Knight", enemies=(Enemy("Rat", 1, 0, 15, 0),))
    assert play(game, "equip:1", "attack:0").winner == "party"
    phases = [event.phase for event in game.events if isinstance(event, Entered)]
    assert phases == ["Waiting", "Decision", "Enemy", "Waiting", "Decision", "Player", "End"]


def test_the_party_loses_when_every_hero_is_down():
    assert play(battle("Knight", enemies=(Enemy("Ogre", 1, 0, 1, 99),))).winner == "enemies"


def test_a_spell_needs_a_staff_in_hand_and_mana_which_never_returns():
    game = battle("Black Mage", mana=29)
    play(game, "equip:3")
    assert offered(game, "fire") == []
    assert play(game, "equip:0", "fire:0", "attack:0").heroes[0].mana == 14
    assert offered(game, "fire") == []


@pytest.mark.parametrize(
    ("spell", "roll", "effects"),
    [("thunder", 29, {"paralysed": 0}), ("thunder", 30, {}), ("fire", 19, {"burning": 5}), ("fire", 20, {})],
)
def test_thunder_and_fire_hit_with_magic_and_may_leave_an_effect(spell, roll, effects):
    state = play(battle("Black Mage", rolls=(roll,)), "equip:0", f"{spell}:0")
    assert (state.enemies[0].hp, state.enemies[0].effects, state.heroes[0].mana) == (91, effects, 85)


@pytest.mark.parametrize(("hp", "healed"), [(10, 17), (20, 25), (25, 25)])
def test_cure_gives_30_percent_rounded_down_up_to_the_maximum_even_where_it_changes_nothing(hp, healed):
    game = battle("White Mage", "Knight")
    game.state.heroes[0].hp, game.state.heroes[1].hp = hp, 0
    game.play(0, "equip:0")
    assert offered(game, "cure") == [0]
    game.play(0, "cure:0")
    assert (game.state.heroes[0].hp, game.state.heroes[0].mana) == (healed, 85)


def test_burn_and_poison_bite_each_turn_past_defense_and_a_new_casting_replaces_the_old():
    game = battle("White Mage", enemies=(Enemy("Golem", 100, 99, 25, 0),))
    game.state.enemies[0].effects |= {"burning": 5, "poisoned": 40}
    state = play(game, "equip:0", "venom:0", "attack:0", "attack:0")
    assert (state.enemies[0].hp, state.heroes[0].mana) == (100 - 2 * (5 + 3), 60)


def test_an_enemy_that_dies_of_poison_does_not_attack():
    state = play(battle("White Mage", enemies=(Enemy("Ogre", 3, 0, 25, 99),)), "equip:0", "venom:0")
    assert (state.winner, state.heroes[0].hp) == ("party", 25)


def test_paralysis_costs_one_attack_and_wears_off():
    game = battle("White Mage", enemies=(Enemy("Ogre", 99, 99, 25, 9),))
    assert play(game, "equip:0", "paralyze:0").heroes[0] == replace(game.state.heroes[0], hp=25, mana=75)
    assert play(game, "attack:0", "attack:0").heroes[0].hp == 19


def test_30_hero_turns_without_a_wound_are_a_draw():
    game = battle("Knight")
    play(game, *["attack:0"] * 29, "equip:1", "attack:0", "equip:1")
    game.state.heroes[0].weapon = None
    assert play(game, *["attack:0"] * 29).phase == "Player"
    assert (play(game, "attack:0").phase, game.state.winner) == ("End", None)


def test_500_hero_turns_are_a_draw():
    state = play(battle("Knight", enemies=(Enemy("Wall", 999, 6, 200, 0),)), "equip:1", *["attack:0"] * 500)
    assert (state.phase, state.winner) == ("End", None)


def test_the_default_set_up():
    stock = CONTENT.presets["default"]
    assert [(one.calling, one.hp, one.defense, one.mana) for one in stock.party] == [
        ("Knight", 26, 8, 0), ("Black Mage", 20, 3, 30), ("Thief", 16, 6, 0), ("Engineer", 23, 7, 0),
    ]  # fmt: skip
    assert [(one.hp, one.defense, one.weight, one.damage) for one in stock.enemies] == [
        (5, 1, 10, 6),
        (30, 3, 65, 14),
        (15, 2, 25, 9),
    ]
    assert [(one.kind, one.damage, one.weight, one.magic) for one in stock.weapons] == [
        ("Sword", 11, 60, 0), ("Staff", 3, 5, 10), ("Knife", 6, 15, 0), ("Bow", 8, 24, 0), ("Axe", 9, 45, 0),
    ]  # fmt: skip


def test_any_hero_may_become_a_white_mage():
    game = deal(Classic, "seed", CONTENT, CONTENT.presets["default"], ["white mage"])
    assert game.options.party[0] == Hero("Brannoc", "White Mage", 18, 4, 80)


@pytest.mark.sampling
def test_bots_win_the_hard_set_up_about_six_times_in_ten_and_random_play_rarely():
    def wins(policies):
        games = [deal(Classic, str(seed), CONTENT, CONTENT.presets["hard"]) for seed in range(sample(40, 150))]
        for game in games:
            dice = Dice(game.seed, "policy")
            while play_on(game, policies, dice):
                pass
        return sum(game.state.winner == "party" for game in games) / len(games)

    assert 0.5 <= wins({}) <= 0.7
    assert wins(dict.fromkeys(range(4), at_random)) < 0.03
