"""The Gauntlet's twists, and the version of the rules that they are behind."""

import json
from datetime import date, timedelta
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from bot.content.records import open_record
from bot.content.shipped import content_at
from bot.errors import InputError
from bot.games.battle.combat import HeroState
from bot.games.battle.daily import screened_draw, twist_of_day
from bot.games.battle.gauntlet import Gauntlet
from bot.games.battle.roster import Enemy
from bot.games.battle.route import Screen, Stage
from bot.games.battle.twists import PLAIN, Affected, Twist
from bot.games.record import record_of, replay
from tests.games.test_gauntlet import CONTENT, SLUG, fight_on, run

OX = replace(SLUG, name="Ox", hp=100, damage=10)
KNIGHT, BLACK_MAGE, WHITE_MAGE = range(3)


def under(*enemies, **changes):
    """Begin two fights against these enemies, under a twist that makes these changes."""
    stage = Stage("Lane", tuple((enemy,) for enemy in enemies))
    content = replace(CONTENT, stages=(stage, stage), twists=(Twist("Odd", "🎲", "Odd.", **changes),))
    return run(draw="route/Odd", content=content)


def strike(game, weapon, move):
    (hero,) = game.prompt().seats
    game.play(hero, f"equip:{weapon}")
    game.play(hero, move)


def aims(game):
    return [enemy.aim for enemy in game.state.fight.enemies]


def test_a_dozen_or_more_twists_take_turns_and_each_changes_more_than_the_difficulty():
    days = [str(date(2030, 12, 25) + timedelta(nth)) for nth in range(len(CONTENT.twists))]
    assert len({twist_of_day(CONTENT, day).name for day in days}) == len(days) >= 12
    changes = [replace(one, name="", emoji="", text="", enemy_hp=100, enemy_damage=100) for one in CONTENT.twists]
    assert len({repr(one) for one in [*changes, PLAIN]}) == len(changes) + 1


def test_a_days_draw_is_screened_and_played_under_its_twist():
    content = replace(CONTENT, screen=Screen(runs=1, fewest=0, most=1, draws=1))
    assert run(draw=screened_draw(content, "2030-01-01")).twist == twist_of_day(content, "2030-01-01")


def test_a_day_that_was_drawn_under_version_1_is_played_as_it_was():
    old, new = run(content=content_at(Gauntlet, 1)), run()
    assert (old.route, old.drain()) == (new.route, new.drain())
    assert [record_of(game, "abcd", []).version for game in (old, new)] == [1, 2]


@pytest.mark.parametrize("name", ["battle-gauntlet", "battle-gauntlet-2"])
def test_a_record_of_each_version_replays_with_its_content_or_without(name):
    kept = json.loads((Path(__file__).parent.parent / f"fixtures/{name}.json").read_bytes())
    for record in kept["record"], kept["record"] | {"content": None}:
        game, names, moves = open_record(record)
        assert list(replay(game, moves))
        assert game.result(names) == kept["result"]


@pytest.mark.parametrize(
    ("twists", "cause"),
    [
        ([{}, {}], "same name"),
        ([{"classes": {"Knight": {"weapons": [], "hp": 1, "defense": 0, "spells": ["hex"]}}}], "not among the spells"),
    ],
)
def test_twists_that_cannot_be_played_are_refused(twists, cause):
    record = json.loads(msgspec.json.encode(record_of(run(), "abcd", [])))
    record["content"]["twists"] = [{"name": "Odd", "emoji": "🎲", "text": "Odd."} | one for one in twists]
    with pytest.raises(InputError, match=cause):
        open_record(record)


def test_figures_are_scaled_within_their_bounds_and_a_minion_joins_as_it_is():
    game = under(OX, enemy_hp=999, enemy_damage=50, enemy_defense=2, minion=SLUG, weapon_power=200)
    roster = game.view(None).field.roster
    assert roster.enemies == (Enemy("Ox", hp=999, defense=2, weight=200, damage=5), SLUG)
    assert (roster.weapons[1].damage, roster.weapons[1].magic) == (12, 28)


def test_an_enemy_with_a_grudge_keeps_to_whoever_struck_it_last():
    game = under(replace(OX, weight=21), aim="striker")
    for hero in range(4):
        game.play(hero, "attack:0")
        assert aims(game) == [hero]
    game.step()
    assert aims(game) == [3]


def test_bullies_turn_from_a_hero_who_is_cured():
    game = under(OX, aim="weakest")
    game.state.fight.heroes[KNIGHT].hp = 27
    game.play(KNIGHT, "attack:0")
    game.play(BLACK_MAGE, "attack:0")
    assert aims(game) == [KNIGHT]
    strike(game, 1, f"cure:{KNIGHT}")
    assert aims(game) == [BLACK_MAGE]


def test_bullies_of_two_pick_among_the_two_weakest():
    game = under(*[OX] * 8, aim="weakest", weakest=2)
    heroes = game.state.fight.heroes
    assert set(aims(game)) == set(sorted(range(4), key=lambda hero: heroes[hero].hp)[:2])


def test_in_fog_no_aim_is_chosen_until_the_blow():
    assert aims(under(OX, OX, aim="hidden")) == [None, None]


def test_thorns_prick_for_weapons_alone_and_never_fell():
    game = under(OX, thorns=3)
    game.state.fight.heroes[KNIGHT].hp = 3
    strike(game, 0, "attack:0")
    strike(game, 1, "fire:0")
    assert [event for event in game.drain() if isinstance(event, Affected)] == [Affected(KNIGHT, -2, 0, 1)]


def test_a_vampire_draws_only_on_the_hp_that_was_there():
    game = under(replace(OX, hp=6), OX, leech=50)
    game.state.fight.heroes[KNIGHT].hp = 10
    strike(game, 0, "attack:0")
    assert game.state.fight.heroes[KNIGHT].hp == 13


def test_a_harvest_is_for_mages_and_stops_at_full_mana():
    game = under(SLUG, SLUG, OX, harvest=45)
    strike(game, 0, "attack:0")
    strike(game, 1, "fire:1")
    assert [hero.mana for hero in game.state.fight.heroes[:2]] == [0, 75]


def test_only_a_felling_blow_earns_an_encore():
    game = under(SLUG, OX, encore=True)
    strike(game, 0, "attack:0")
    assert (game.prompt().seats, len(game.state.fight.queue)) == ((KNIGHT,), 5)
    game.play(KNIGHT, "attack:1")
    assert game.prompt().seats == (BLACK_MAGE,)


def test_vengeance_lasts_for_one_fight():
    game = under(SLUG, replace(OX, hp=9), vengeance=5)
    strike(game, 0, "attack:0")
    assert game.view(None).field.roster.enemies[1].damage == 15
    fight_on(game)
    game.play(0, "reward:0")
    assert game.view(None).field.roster.enemies[1].damage == 10


def test_a_twist_may_restore_the_party_in_place_of_rests():
    game = under(SLUG, rests=False, heals=100, mana=100, full_mana=45)
    fight_on(game)
    assert [reward in CONTENT.gear for reward in game.view(None).offer] == [True, True]
    game.state.fight.heroes[WHITE_MAGE] = HeroState(0, 0)
    game.play(0, "reward:0")
    full = game.view(None).field.roster.party[WHITE_MAGE]
    assert game.state.fight.heroes[WHITE_MAGE] == HeroState(full.hp, 45)


def test_a_twist_may_teach_a_class_a_spell_and_change_its_price():
    knight = replace(CONTENT.combat.classes["Knight"], weapons=("Staff",), spells=("fire",), mana=9)
    game = under(OX, classes={"Knight": knight}, spells={"fire": replace(CONTENT.combat.spells["fire"], mana=4)})
    strike(game, 1, "fire:0")
    assert game.state.fight.heroes[KNIGHT].mana == 5
