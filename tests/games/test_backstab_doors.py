"""Version 3 of Backstab's rules, on version 2's numbers, so that tuning the shipped ones breaks nothing here."""

import pytest
from msgspec.structs import replace

from bot.errors import RefusedError
from bot.games.autoplay import policy_named
from bot.games.dice import Dice
from bot.games.munchkin.backstab import doors, events, fight
from bot.games.munchkin.backstab.cards import MONSTER_DOOR
from bot.games.munchkin.backstab.rules import Backstab
from tests.games.backstab_tables import player, put, stacked
from tests.games.test_backstab_loot import CONTENT, told

BOSS = "Old King Crumpet"


def at_doors(shown="Cross Swan", *hidden, **more):
    """Return a game of three Fighters with this monster face up, and a Late Snail on top of the floor's pile."""
    game = stacked(CONTENT, *hidden, doors=True, **more)
    table = game.state.table
    table.open_card, table.open_gear, table.boss = shown, "Honking Nose", BOSS
    game.state.piles = {"monsters 1": ["Late Snail"], "gear 1": ["Tavern Stool"]}
    return game


def play(game, *moves):
    for move in moves:
        game.play(game.prompt().seats[0], move)
    return game


def face_up(game):
    return game.state.table.open_card, game.state.table.open_gear


def haggling(*answers, **more):
    return play(at_doors(**more), "door:open", *answers)


def test_the_open_door_meets_the_face_up_monster_and_turns_up_another():
    game = at_doors()
    assert game.legal(0) == ["door:open", "door:hidden"]
    play(game, "door:open")
    assert told(game, events.Met) == [events.Met(0, "Cross Swan", "Honking Nose")]
    assert face_up(game) == ("Late Snail", "Tavern Stool")


def test_a_monster_that_everyone_dodges_stays_even_when_the_party_climbs():
    game = at_doors("Cross Swan", *["Treasure"] * 3)
    for seat in range(3):
        put(game, seat, level=3)
    play(game, *["door:hidden"] * 3)
    assert (game.state.table.floor, face_up(game)) == (2, ("Cross Swan", "Honking Nose"))
    assert [one.dodgers for one in told(game, events.DoorChosen)] == [[0], [0, 1], [0, 1, 2]]
    assert play(game, "door:open").state.table.dodgers == []


def test_at_the_last_level_the_open_door_is_the_boss_and_the_monster_waits():
    game = at_doors(rolls=[2])
    put(game, 0, level=9, force=17)
    play(game, "door:open", "pass", "pass", "fight")
    assert (game.outcome().winners, face_up(game)) == ([0], ("Cross Swan", "Honking Nose"))
    assert not told(game, events.BossTired)


@pytest.mark.parametrize(
    "moves",
    [("door:open", "pass", "pass", "fight"), ("door:open", "pass", "pass", "flee"), ("door:hidden",)],
)
def test_every_turn_begun_at_the_last_level_tires_the_boss_against_everyone(moves):
    game = at_doors("Cross Swan", "Treasure", "Treasure", rolls=[1])
    put(game, 0, level=9)
    play(game, *moves, "door:hidden")
    left = CONTENT.monsters[BOSS].force - 1
    assert told(game, events.BossTired) == [events.BossTired(BOSS, left)]
    assert [fight.monster_force(doors.boss_fight(game.view(None), seat)) for seat in range(3)] == [left] * 3


def test_a_turn_that_only_ends_at_the_last_level_does_not_tire_the_boss():
    game = at_doors(rolls=[6])
    put(game, 0, level=8, force=10)
    play(game, "door:open", "pass", "pass", "fight")
    assert (player(game, 0).level, game.state.table.boss_fatigue) == (9, 0)


def test_the_hidden_door_does_not_give_the_last_level():
    game = at_doors("Cross Swan", MONSTER_DOOR, rolls=[6])
    put(game, 0, level=9)
    play(game, "door:hidden", "pass", "pass", "fight")
    assert (player(game, 0).level, player(game, 0).gear) == (9, ["Tavern Stool"])


def test_a_counter_offer_names_any_lower_price():
    moves = haggling("help:level", "help:free").legal(0)
    assert [move for move in moves if "counter" in move] == ["counter:1:gear", "counter:1:coins", "counter:1:free"]


def test_an_accepted_counter_offer_rolls_at_once_at_its_price_with_the_trick():
    game = haggling("help:level", "help", "counter:1:gear:Pocket Sand", hands=[["Pocket Sand"]], rolls=[3])
    assert (game.prompt().clock, game.prompt().seats, game.legal(1)) == ("window", (1,), ["accept", "refuse"])
    [fought] = told(play(game, "accept"), events.Fought)
    assert (fought.price, fought.attack, fought.played) == ("gear", 15, [events.Played(0, "Pocket Sand", 2)])
    assert [(player(game, seat).level, player(game, seat).gear) for seat in (0, 1)] == [(3, []), (1, ["Honking Nose"])]


def test_a_refusal_removes_only_that_offer_and_ends_the_haggling_for_this_fight():
    game = haggling("help:level", "help", "counter:1:free", "refuse", rolls=[6])
    assert game.legal(0) == ["fight", "team:2", "flee"]
    with pytest.raises(RefusedError, match="your one counter-offer"):
        game.play(0, "counter:2:free")
    assert "counter:2:free" in play(game, "team:2", "door:open", "pass", "help").legal(1)


@pytest.mark.parametrize("replies", [(), ("refuse",)])
def test_a_counter_offer_reveals_neither_the_heros_trick_nor_a_false_friend(replies):
    hands = [["Pocket Sand"], ["False Friend"], []]
    plain = haggling("help:level", "pass", "counter:1:free", *replies, hands=hands)
    sly = haggling("lay:False Friend:level", "pass", "counter:1:free:Pocket Sand", *replies, hands=hands)
    assert (sly.events, sly.prompt(), sly.state.hands) == (plain.events, plain.prompt(), hands)
    assert [sly.view(seat) for seat in (None, 2)] == [plain.view(seat) for seat in (None, 2)]
    assert (sly.view(1).counter_trick, sly.view(0).counter_trick) == ("", "" if replies else "Pocket Sand")


@pytest.mark.parametrize(("moves", "held"), [(("accept",), []), (("refuse", "fight"), ["False Friend"])])
def test_a_false_friend_betrays_only_after_accepting(moves, held):
    game = haggling("lay:False Friend", "pass", "counter:1:free", *moves, hands=[[], ["False Friend"]], rolls=[6])
    assert (game.state.hands[1], told(game, events.Fought)[0].attack) == (held, 11 if held else 8)


def test_the_clock_takes_the_bots_door_and_agrees_to_nothing():
    game = at_doors(hands=[["Flaming Sword"]])
    assert game.timeout_move(0) == game.bot_move(0)
    assert play(game, "door:open").timeout_move(1) == "pass"
    assert play(game, "help:level", "help:free").timeout_move(0) == "flee"
    assert play(game, "counter:1:gear").timeout_move(1) == "refuse"


def test_those_left_out_of_a_counter_offer_are_told_why():
    game = haggling("help:level", "help", "counter:1:free")
    assert "wait for the answer" in game.exclusion(0)
    assert "Only the bidder" in game.exclusion(2)


def test_two_doors_are_refused_without_loot():
    with pytest.raises(ValueError, match="Two doors"):
        replace(CONTENT, doors=True, loot=None).__post_init__()


@pytest.mark.parametrize(
    ("shown", "figures", "move"),
    [
        ("Show-Off Rooster", {"force": 9}, "door:open"),
        ("Dowager Dragon", {}, "door:hidden"),
        ("Cross Swan", {"level": 9, "force": 19}, "door:open"),
        ("Cross Swan", {"level": 9, "force": 10}, "door:hidden"),
    ],
)
def test_a_bot_opens_the_door_on_a_fight_that_it_can_win(shown, figures, move):
    game = at_doors(shown)
    put(game, 0, **figures)
    assert game.bot_move(0) == move


@pytest.mark.parametrize(("bid", "reply"), [("help:level", "refuse"), ("lay:False Friend:level", "accept")])
def test_only_a_false_friend_accepts_a_deadly_long_shot_for_nothing(bid, reply):
    game = haggling(bid, "heckle", "counter:1:free", shown="Dowager Dragon", hands=[[], ["False Friend"]])
    put(game, 1, hp=10)
    assert game.bot_move(1) == reply


def test_a_bot_counters_a_dear_offer_when_it_has_another_to_fall_back_on():
    game = haggling("help:level", "help:level", shown="Show-Off Rooster")
    assert game.bot_move(0).startswith("counter")
    assert policy_named(Backstab, "never-counter")(game, 0, Dice("", "policy")).startswith("team")
    assert policy_named(Backstab, "never-team")(game, 0, Dice("", "policy")) in ("fight", "flee")


def test_the_habit_of_countering_haggles_even_beside_a_free_offer():
    game = haggling("help", "help:free", shown="Show-Off Rooster")
    assert game.bot_move(0) == "team:2"
    assert policy_named(Backstab, "always-counter")(game, 0, Dice("", "policy")) == "counter:1:free"


@pytest.mark.parametrize(("level", "move"), [(8, "door:hidden"), (9, "door:open")])
def test_the_habit_of_the_hidden_door_still_goes_to_the_boss(level, move):
    game = at_doors()
    put(game, 0, level=level, force=25)
    assert policy_named(Backstab, "always-hidden")(game, 0, Dice("", "policy")) == move


def test_a_bots_price_does_not_give_its_false_offer_away():
    false, true = (haggling(shown="Show-Off Rooster", hands=[[], hand]) for hand in (["False Friend"], []))
    for game in (false, true):
        put(game, 0, level=7, force=7)
    bid = true.best_of(1, [move for move in true.legal(1) if move.startswith("help")])
    assert bid != "help:free"
    assert false.bot_move(1) == bid.replace("help", "lay:False Friend")
