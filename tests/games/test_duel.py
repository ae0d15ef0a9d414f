"""The Classic duel's rules, and champions added through data."""

import tomllib
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from bot.content.shapes import convert
from bot.content.shipped import FOLDER, content_of, lines_of
from bot.errors import InputError
from bot.games.autoplay import deal
from bot.games.duel.champions import Content, Options, Pick
from bot.games.duel.classic import Classic
from bot.games.duel.events import Blow, TurnPlayed
from bot.games.duel.odds import is_famous, knights_chance
from bot.render.story import narrator_of, transcript
from tests.games.scripted import Scripted

WORKS, FAILS = 0, 99
# In the order rolled: Charge and Stun on turn 1, Charge on 4, Stun on 6, Charge on 7.
KNIGHTS_DAY = (WORKS, FAILS, WORKS, FAILS, WORKS)
SHIPPED = (FOLDER / "duel/classic.toml").read_text(encoding="utf-8")
WITCH = """
[champions.Witch]
emoji = "🧙"
hp = 40
weapon = "broom"
damage = 4
abilities = ["Leech"]

[abilities.Leech]
chance = 75
cooldown = 2
effects = [{ kind = "damage", amount = 9 }, { kind = "heal", amount = 20 }, { kind = "shield", amount = 3 }]
"""


def content(text):
    return convert(tomllib.loads(text), Content)


def duel(*rolls, data=SHIPPED, players=()):
    game = deal(Classic, "seed", content(data), Options(), players)
    if rolls:
        game.dice = Scripted(*rolls)
    return game


def play(game, turns=200):
    while game.prompt() and game.state.turns < turns:
        game.step()
    return game


def turns_of(game):
    return [event for event in game.events if isinstance(event, TurnPlayed)]


def figures(game):
    return [(unit.hp, unit.shield) for unit in game.state.units]


def told(game):
    return "\n".join(transcript(narrator_of(game, [pick.champion for pick in game.picks], whole=True), game.events))


def test_the_knight_and_the_orc_take_the_field_in_that_order():
    for seed in range(8):
        game = deal(Classic, str(seed), content_of(Classic), Options())
        assert game.picks == [Pick("Knight"), Pick("Orc")]
        assert figures(game) == [(20, 50), (60, 0)]


def test_the_sword_deals_5_and_the_axe_8_which_comes_off_the_shield_first():
    assert figures(play(duel(FAILS, FAILS), 1)) == [(20, 42), (55, 0)]


def test_damage_beyond_the_shield_carries_into_hp():
    game = duel(*KNIGHTS_DAY)
    assert figures(play(game, 6))[0] == (20, 2)
    assert figures(play(game, 7))[0] == (14, 0)


def test_charge_comes_before_the_blow_and_doubles_it_for_one_turn():
    assert [turn.blows[0].damage for turn in turns_of(play(duel(WORKS, FAILS), 2))] == [10, 5]


def test_stun_stops_the_foes_damage_for_one_turn():
    assert [turn.blows[0].damage for turn in turns_of(play(duel(FAILS, WORKS), 2))] == [0, 5]


@pytest.mark.parametrize(("rolls", "worked"), [((59, 19), True), ((60, 20), False)])
def test_charge_works_60_times_in_100_and_stun_20(rolls, worked):
    assert [attempt.worked for attempt in turns_of(play(duel(*rolls), 1))[0].attempts] == [worked, worked]


@pytest.mark.parametrize("roll", [WORKS, FAILS])
def test_abilities_fire_when_ready_and_wait_out_their_cooldown_even_after_failing(roll):
    tried = [(turn.number, one.ability) for turn in turns_of(play(duel(*[roll] * 5))) for one in turn.attempts]
    assert tried == [(1, "Charge"), (1, "Stun"), (4, "Charge"), (6, "Stun"), (7, "Charge")]


def test_a_stunned_knights_charge_is_spent():
    assert [turn.blows[0].damage for turn in turns_of(play(duel(WORKS, WORKS), 3))] == [0, 5, 5]


def test_the_knight_strikes_first_and_the_dead_do_not_strike_back():
    game = play(duel(*KNIGHTS_DAY))
    assert turns_of(game)[-1].blows == (Blow(0, 5),)
    assert figures(game) == [(6, 0), (0, 0)]
    outcome = game.outcome()
    assert (outcome.places, outcome.winners, outcome.victor, outcome.rounds) == ([1, 2], [0], "Knight", 9)


def test_every_duel_ends_on_turn_9_and_the_knight_wins_13_824_percent():
    wins = 0
    for rolls in product((WORKS, FAILS), repeat=5):
        knight_wins = rolls == KNIGHTS_DAY
        assert play(duel(*rolls)).result([]) == {"winner": 0 if knight_wins else 1, "turns": 9}
        chances = zip(rolls, (60, 20, 60, 20, 60), strict=True)
        wins += knight_wins * prod(
            Fraction(percent if roll == WORKS else 100 - percent, 100) for roll, percent in chances
        )
    assert wins == knights_chance(0) == Fraction(13824, 100000)


def test_the_jester_follows_the_knights_odds():
    story = told(play(duel(*KNIGHTS_DAY)))
    assert story.index("13.824%") < story.index("28.8%") < story.index("48%") < story.index("60%")


@pytest.mark.parametrize(
    ("rolls", "situation"), [((FAILS, FAILS), "doomed_by_charge"), ((WORKS, WORKS), "doomed_by_stun")]
)
def test_one_bad_roll_dooms_the_knight_and_later_luck_raises_no_hope(rolls, situation):
    story = told(play(duel(*rolls, WORKS, FAILS, WORKS)))
    assert sum(line in story for line in lines_of("duel")[situation]) == 1
    assert "48%" not in story


def test_the_log_has_both_units_figures_after_every_turn():
    story = told(play(duel(*KNIGHTS_DAY)))
    assert "Knight: 20 HP · 42 shield · Charge ready in 3 turns · damage ×2" in story
    assert story.count("  Knight: ") == story.count("  Orc: ") == 10


def test_a_third_champion_with_a_new_ability_is_added_through_data_alone():
    game = duel(WORKS, FAILS, WORKS, *[FAILS] * 20, data=SHIPPED + WITCH, players=["witch", "orc"])
    assert figures(play(game, 1)) == [(35, 0), (47, 0)]
    story = told(play(game))
    assert "Witch's Leech works: 9 damage, +0 HP, +3 shield." in story
    assert "Witch's Leech works: 9 damage, +13 HP, +3 shield." in story, "healing stops at full HP"
    assert game.outcome().victor == "Orc"
    assert "Orc wins on turn 8" in story
    assert "🃏" in story


def test_a_stun_from_the_second_seat_stops_direct_damage_but_not_a_shield():
    game = play(duel(WORKS, WORKS, data=SHIPPED + WITCH, players=["Witch", "Orc"]), 1)
    assert figures(game) == [(35, 0), (60, 0)]


def test_a_champion_felled_by_an_ability_does_nothing_more():
    game = play(duel(WORKS, FAILS, data=SHIPPED + WITCH.replace("= 9", "= 60"), players=["Witch", "Orc"]))
    (turn,) = turns_of(game)
    assert ([attempt.seat for attempt in turn.attempts], turn.blows) == ([0], ())
    assert "Witch wins on turn 1" in told(game)


@pytest.mark.parametrize(("players", "winner"), [(["Orc", "Orc"], 0), (["Knight", "Orc"], 1)])
def test_an_endless_duel_is_decided_on_points_and_a_tie_goes_to_the_first_seat(players, winner):
    data = SHIPPED.replace("chance = 20\ncooldown = 5", "chance = 100\ncooldown = 1")
    game = play(duel(data=data.replace("damage = 8", "damage = 1"), players=players))
    assert game.result([]) == {"winner": winner, "turns": 50}
    assert "wins on points after 50 turns" in told(game)


@pytest.mark.parametrize(
    ("data", "players"),
    [
        (SHIPPED + WITCH, ["Knight", "Witch"]),
        (SHIPPED, ["Orc", "Knight"]),
        (SHIPPED.replace("chance = 60", "chance = 61"), []),
        (SHIPPED.replace("turns = 50", "turns = 8"), []),
    ],
    ids=["another foe", "another order", "another chance", "too few turns"],
)
def test_the_jester_quotes_no_odds_for_any_other_duel(data, players):
    story = told(play(duel(data=data, players=players)))
    assert "🃏" in story
    assert "%" not in story
    assert "{" not in story


def test_adding_a_champion_leaves_the_classic_pairing_and_its_odds_alone():
    game = duel(data=SHIPPED + WITCH)
    assert is_famous(game.content, game.picks)


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('["Stun"]', '["Stunn"]', "Stunn"),
        ('"stun"', '"freeze"', "freeze"),
        ("cooldown = 3", "cooldown = 0", "cooldown"),
        ("turns = 50", "turns = 201", "turns"),
        ('"👹"', '"@everyone"', "emoji"),
    ],
)
def test_a_mistake_in_the_data_is_named(old, new, named):
    with pytest.raises(InputError, match=named):
        content(SHIPPED.replace(old, new))


@pytest.mark.parametrize(("names", "why"), [(["Knight"], "takes 2"), (["Knight", "Ork"], "Did you mean Orc")])
def test_a_duel_needs_two_known_champions(names, why):
    with pytest.raises(InputError, match=why):
        Classic("seed", content_of(Classic), Options(), [Pick(name) for name in names])
