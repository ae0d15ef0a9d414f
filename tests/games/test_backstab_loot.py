"""Version 2 of Backstab's rules. The numbers are the fixture's, so that tuning the shipped ones breaks nothing here."""

import json
import random
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from bot.content.records import open_record
from bot.content.shipped import content_at, content_of
from bot.errors import InputError, RefusedError
from bot.games.munchkin.backstab import events, fight
from bot.games.munchkin.backstab.cards import MONSTER_DOOR, Options
from bot.games.munchkin.backstab.gear import added_force
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.table import Pick
from bot.games.record import record_of, replay
from tests.games.backstab_tables import play, player, put, stacked
from tests.games.secrets.munchkin_backstab import scramble

FIXTURES = Path(__file__).parent.parent / "fixtures"


def kept(name):
    return json.loads((FIXTURES / f"{name}.json").read_bytes())


CONTENT = open_record(kept("munchkin-backstab-2")["record"]).game.content


def facing(monster, gear="Honking Nose", *, wears=(), seats=3, **more):
    """Give a game whose first door hides this monster and piece. `wears` has each seat's gear."""
    game = stacked(CONTENT, MONSTER_DOOR, **{"classes": ["Fighter"] * seats, **more})
    game.state.piles = {"monsters 1": [monster], "gear 1": [gear]}
    for seat, pieces in enumerate(wears):
        dress(game, seat, **{CONTENT.gear[piece].slot: piece for piece in pieces})
    return game


def dress(game, seat, **figures):
    put(game, seat, **figures)
    put(game, seat, force=CONTENT.force + added_force(CONTENT, game.classes[seat], player(game, seat)))


def told(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def takings(game, seat):
    one = player(game, seat)
    return one.level, one.coins, one.gear, len(game.state.hands[seat])


@pytest.mark.parametrize(
    ("offer", "hero", "helper"),
    [
        ("help:free", (3, 24, ["Honking Nose"], 0), (1, 18, [], 1)),
        ("help", (3, 18, ["Honking Nose"], 0), (1, 24, [], 1)),
        ("help:gear", (3, 24, [], 0), (1, 18, ["Honking Nose"], 1)),
        ("help:level", (2, 24, ["Honking Nose"], 0), (2, 18, [], 1)),
    ],
)
def test_a_helper_adds_five_and_takes_the_trick_and_their_price(offer, hero, helper):
    game = play(facing("Cross Swan", rolls=[4]), offer, "pass", "team:1")
    assert (takings(game, 0), takings(game, 1)) == (hero, helper)


@pytest.mark.parametrize(("roll", "taken"), [(2, (2, 22, ["Honking Nose"], 1)), (1, (1, 0, [], 0))])
def test_a_lone_winner_takes_everything_and_a_loser_gets_no_trick(roll, taken):
    assert takings(play(facing("Late Snail", rolls=[roll]), "pass", "pass", "fight"), 0) == taken


@pytest.mark.parametrize(
    ("monster", "figure", "left"),
    [
        ("Cross Swan", "level", 1),
        ("Late Snail", "coins", 0),
        ("Nosy Watchdog", "boots", ""),
        ("Unpunchable Pudding", "curse", "Mitten Hands"),
    ],
)
def test_bad_stuff_falls_on_the_hero_and_only_damage_on_the_helper(monster, figure, left):
    game = facing(monster, hands=[[], [], ["Angry Mother"]], rolls=[1])
    for seat in (0, 1):
        put(game, seat, level=2, boots="Sneaky Socks", force=1)
    before = getattr(player(game, 1), figure)
    play(game, "help", "lay:Angry Mother", "team:1")
    assert [getattr(player(game, seat), figure) for seat in (0, 1)] == [left, before]
    assert player(game, 0).hp == player(game, 1).hp == 100 - CONTENT.monsters[monster].damage


def test_losing_tricks_does_not_tell_how_many_there_were():
    full, empty = (
        play(facing("Spellbook Worm", hands=[hand], rolls=[1]), "pass", "pass", "fight") for hand in (["Mirror"], [])
    )
    assert (full.state.hands[0], full.drain()) == ([], empty.drain())


@pytest.mark.parametrize(
    ("worn", "piece", "then", "sold"),
    [
        (["Tavern Stool"], "Stale Baguette", ["Tavern Stool"], 3),
        (["Stale Baguette"], "Tavern Stool", ["Tavern Stool"], 3),
        (["Stale Baguette"], "Spare Wands", ["Spare Wands"], 3),
        (["Spare Wands"], "Stale Baguette", ["Spare Wands"], 3),
        (["Frying-Pan Helm", "Spare Wands"], "Stale Baguette", ["Frying-Pan Helm", "Stale Baguette"], 6),
    ],
)
def test_the_stronger_piece_is_worn_or_on_a_tie_the_higher_and_the_spare_is_sold(worn, piece, then, sold):
    game = play(facing("Late Snail", piece, wears=[worn]))
    assert (player(game, 0).gear, player(game, 0).coins) == (then, 18 + 4 + sold)


def test_force_counts_gear_sets_and_every_third_level():
    game = facing("Late Snail", "Pie-Dish Clogs", wears=[["Frying-Pan Helm", "Stale Baguette"]])
    put(game, 0, level=2)
    assert player(play(game), 0).force == 5 + (1 + 1 + 2) + 2 + 1


@pytest.mark.parametrize(
    ("monster", "wears", "attack"),
    [
        ("Unpunchable Pudding", [], 5 - 2 + 5),
        ("Nosy Watchdog", [], 5 + 5),
        ("Sofa on the Stairs", [["Wet Haddock"], ["Tandem Skates"]], 6 + 5 + 2 + 1 + 1),
        ("Cross Swan", [[], ["Solo Trumpet"]], 5 + 5 - 2),
        ("Cutlery Magpie", [["Wet Haddock", "Bucket of State"], ["Wet Haddock"]], 7 + 5 + 1),
    ],
)
def test_a_fight_adds_up_the_effects_of_the_monster_and_of_both_players_gear(monster, wears, attack):
    game = play(facing(monster, wears=wears, rolls=[3]), "help", "pass")
    assert fight.odds(game.view(None), 1).attack == attack
    game.play(0, "team:1")
    assert told(game, events.Fought)[0].attack == attack + 3


@pytest.mark.parametrize(
    ("trick", "rolls", "attack", "chance"), [("", [6, 2], 7, 1 / 36), ("Second Opinion", [6], 11, 1 / 6)]
)
def test_bad_luck_keeps_the_worse_die_and_good_luck_cancels_it(trick, rolls, attack, chance):
    game = play(facing("Cat on the Dice", hands=[["Second Opinion"]], rolls=rolls), "pass", "pass")
    assert fight.odds(game.view(0), trick=trick).chance == pytest.approx(chance)
    game.play(0, f"fight:{trick}" if trick else "fight")
    assert told(game, events.Fought)[0].attack == attack


@pytest.mark.parametrize(("worn", "roll", "hp"), [([], 4, 80), ([], 5, 100), (["Frying-Pan Helm"], 4, 95)])
def test_a_clingy_monster_is_harder_to_flee_and_armour_softens_the_blow(worn, roll, hp):
    game = play(facing("Clingy Treacle", wears=[worn], rolls=[roll]), "pass", "pass", "flee")
    assert player(game, 0).hp == hp


@pytest.mark.parametrize("move", ["fight", "flee"])
def test_a_laid_curse_lands_after_a_win_or_a_flight_and_replaces_the_old_one(move):
    game = facing("Late Snail", "Stale Baguette", hands=[[], ["Jelly Knees"]], rolls=[6, 6])
    put(game, 0, curse="Royal Hiccups")
    hero = player(play(game, "lay:Jelly Knees", "pass", move), 0)
    assert (hero.curse, hero.force) == ("Jelly Knees", 3 + (move == "fight"))


def test_a_win_lifts_the_curses_of_hero_and_helper():
    game = facing("Late Snail", rolls=[6])
    for seat in range(3):
        dress(game, seat, curse="Jelly Knees")
    play(game, "help:gear", "help", "team:2")
    assert [(one.curse, one.force) for one in game.state.table.players] == [("", 6), ("Jelly Knees", 3), ("", 5)]


def test_a_door_can_curse():
    assert player(play(stacked(CONTENT, "Fizzy Fountain")), 0).curse == "Royal Hiccups"


@pytest.mark.parametrize(("levels", "added"), [((5, 4), 2), ((5, 5), 0), ((4, 2), 0)])
def test_jeers_add_up_to_two_against_a_sole_leader_from_level_five(levels, added):
    game = facing("Retired Tortoise", seats=4, rolls=[1])
    for seat, level in enumerate(levels):
        put(game, seat, level=level)
    assert told(play(game, "heckle", "heckle", "heckle", "fight"), events.Fought)[0].against == 13 + added


def test_the_log_says_when_the_crown_is_won_and_lost():
    game = facing("Late Snail", rolls=[6])
    put(game, 0, level=4)
    put(game, 1, level=4)
    play(game, "pass", "pass", "fight")
    game.state.deck, game.state.piles["monsters 1"] = [MONSTER_DOOR], ["Late Snail"]
    put(game, 1, force=9)
    assert told(play(game), events.Crowned) == [events.Crowned(0, None), events.Crowned(None, 0)]


@pytest.mark.parametrize(("level", "phase"), [(4, "draw"), (5, "rivals")])
def test_a_monster_that_must_lose_gives_up_but_not_to_the_crown(level, phase):
    game = facing("Late Snail")
    put(game, 0, force=6, level=level)
    assert play(game).state.table.phase == phase


@pytest.mark.parametrize(
    ("seats", "monster", "asked"),
    [(4, "Cross Swan", (1, 2, 3)), (6, "Cross Swan", (1, 5)), (5, "Show-Off Rooster", (1, 2, 3, 4))],
)
def test_a_large_table_asks_the_neighbours_unless_jeers_count(seats, monster, asked):
    game = facing(monster, seats=seats)
    game.state.piles["gear 1"] = ["Honking Nose"]
    assert play(game).prompt().seats == asked


@pytest.mark.parametrize(("seats", "level", "pieces", "own_force"), [(2, 1, 0, 7), (3, 1, 0, 5), (4, 2, 1, 5)])
def test_the_start_depends_on_the_size_of_the_table(seats, level, pieces, own_force):
    for one in facing("Late Snail", seats=seats).state.table.players:
        assert (one.level, len(one.gear)) == (level, pieces)
        assert one.force - added_force(CONTENT, "Fighter", one) == own_force


def test_no_monster_or_price_gives_the_last_level():
    game = facing("Cross Swan", hands=[[], ["False Friend"]], rolls=[6])
    put(game, 0, level=8, force=9)
    put(game, 1, level=9)
    assert not [move for move in play(game).legal(1) if "level" in move]
    with pytest.raises(RefusedError, match="Only the boss"):
        game.play(1, "help:level")
    for seat, move in ((1, "pass"), (2, "pass"), (0, "fight")):
        game.play(seat, move)
    assert player(game, 0).level == 9


def at_the_boss(roll):
    game = stacked(CONTENT, hands=[["Smoke Bomb"], ["False Friend"]], rolls=[roll])
    game.state.table.boss = "Old King Crumpet"
    put(game, 0, level=9, force=13)
    return game


def test_the_boss_allows_no_help_and_no_flight():
    game = play(at_the_boss(1))
    assert game.legal(1) == ["heckle", "pass"]
    game.play(1, "pass")
    game.play(2, "pass")
    assert game.legal(0) == ["fight"]


def test_beating_the_boss_wins_and_losing_weakens_it_for_that_hero_alone():
    assert play(at_the_boss(6), "heckle", "pass", "fight").outcome().capped is False
    game = play(at_the_boss(6), "heckle", "heckle", "fight")
    assert [(one.hp, one.boss_wounds) for one in game.state.table.players] == [(60, 1), (100, 0), (100, 0)]
    game.state.table.hero = 0
    assert fight.odds(play(game).view(None)).against == 16


def test_the_party_climbs_after_a_round_and_never_goes_back():
    game = stacked(CONTENT, *["Barfight"] * 4, classes=["Fighter"] * 2)
    put(game, 0, level=5, coins=0)
    put(game, 1, coins=0)
    assert [play(game).state.table.floor for _ in range(2)] == [1, 2]
    put(game, 0, level=1)
    assert play(play(game)).state.table.floor == 2


def test_the_merchant_calls_after_every_second_round_with_a_piece_for_all_who_would_wear_it():
    game = stacked(CONTENT, *["Barfight"] * 6)
    game.state.piles["gear 1"] = ["Honking Nose"]
    dress(game, 2, hat="Bucket of State")
    assert [play(game).state.table.phase for _ in range(6)] == ["draw"] * 5 + ["merchant"]
    with pytest.raises(RefusedError, match="no better"):
        game.play(2, "buy-gear")
    for seat, move in enumerate(["buy-gear", "buy-gear", "pass"]):
        game.play(seat, move)
    assert [(one.hat, one.coins) for one in game.state.table.players[:2]] == [("Honking Nose", 3)] * 2
    assert (game.state.table.round, game.prompt().seats) == (3, (0,))


@pytest.mark.parametrize("price", ["", ":free", ":gear", ":level"])
def test_a_false_friend_looks_like_help_at_the_same_price_and_is_never_paid(price):
    sly, honest = (
        play(facing("Late Snail", hands=[[], ["False Friend"]], rolls=[6]), move + price, "pass")
        for move in ("lay:False Friend", "help")
    )
    assert (sly.drain(), sly.view(0), sly.legal(0)) == (honest.drain(), honest.view(0), honest.legal(0))
    sly.play(0, "team:1")
    assert (takings(sly, 0), takings(sly, 1)) == ((2, 22, ["Honking Nose"], 1), (1, 18, [], 0))


def test_a_clock_hires_nobody():
    game = play(facing("Clingy Treacle", hands=[["Flaming Sword"]]), "help:free", "help")
    assert game.timeout_move(0) in ("fight", "flee")


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("seats", range(2, 7))
def test_random_play_ends_within_bounds_and_shows_no_secret(seats, version):
    content, chance = content_at(Backstab, version), random.Random(seats)
    for seed in range(3):
        game = Backstab(f"{seats} {seed}", content, Options(), [Pick(chance.choice([*content.classes]))] * seats)
        twin = Backstab("another seed", content, game.options, game.picks)
        while prompt := game.prompt():
            viewer, seat = chance.randrange(seats), chance.choice(prompt.seats)
            twin.restore(game.save())
            scramble(twin, viewer, chance)
            assert (twin.view(viewer), twin.legal(viewer)) == (game.view(viewer), game.legal(viewer))
            game.play(seat, chance.choice(game.legal(seat)))
            assert all(one.level >= 1 and one.coins >= 0 for one in game.state.table.players)
        met = {event.card for event in told(game, events.Met)} - {game.state.table.boss}
        floors = [content.monsters[name].floor for name in met]
        assert max(map(floors.count, floors)) <= content.loot.monsters_a_floor


@pytest.mark.parametrize(
    ("team_trick", "answer", "plan", "held"),
    [
        (True, "help:free", "team:1", [1, 2, 0]),
        (True, "help:free", "fight", [0, 1, 0]),
        (True, "lay:False Friend", "team:1", [0, 0, 0]),
        (False, "help:free", "team:1", [0, 2, 0]),
        (False, "help:free", "fight", [1, 1, 0]),
    ],
)
def test_the_team_trick_goes_only_to_a_hero_who_wins_with_true_help(team_trick, answer, plan, held):
    loot = replace(CONTENT.loot, team_trick=team_trick)
    game = facing("Late Snail", loot=loot, hands=[[], ["False Friend"]], rolls=[6])
    play(game, answer, "pass", plan)
    assert player(game, 0).level == 2
    assert list(map(len, game.state.hands)) == held


@pytest.mark.parametrize(
    ("levels", "most", "added"),
    [((1, 3), 3, 2), ((1, 8), 3, 3), ((2, 2), 3, 0), ((2, 1), 3, 0), ((1, 3, 3), 3, 0), ((1, 3), 0, 0)],
)
def test_the_underdog_of_two_adds_force_for_each_level_behind(levels, most, added):
    game = facing("Cross Swan", seats=len(levels), loot=replace(CONTENT.loot, most_underdog_force=most), rolls=[1])
    for seat, level in enumerate(levels):
        put(game, seat, level=level, force=5)
    play(game, *["pass"] * (len(levels) - 1), "fight")
    assert told(game, events.Met)[0].underdog == added
    assert told(game, events.Fought)[0].attack == 5 + added + 1


@pytest.mark.parametrize("name", ["munchkin-backstab", "munchkin-backstab-2", "munchkin-backstab-3"])
def test_each_version_replays_to_its_result_and_is_exported_as_it_came(name):
    fixture = kept(name)
    game, names, moves = open_record(fixture["record"])
    assert list(replay(game, moves))
    assert game.result(names) == fixture["result"]
    assert json.loads(msgspec.json.encode(record_of(game, names, moves))) == fixture["record"]


def test_a_record_without_content_gets_the_numbers_of_its_version():
    record = kept("munchkin-backstab")["record"]
    first = open_record(record).game.content
    del record["content"], record["version"]
    assert open_record(record).game.content == first
    assert open_record(record | {"version": 2}).game.content == content_at(Backstab, 2)
    assert open_record(record | {"version": 3}).game.content == content_of(Backstab)


@pytest.mark.parametrize(
    ("table", "name", "change", "cause"),
    [
        ("monsters", "Late Snail", {"floor": 4}, "Late Snail needs .* a floor from 1 to 3"),
        ("monsters", "Late Snail", {"bad": {"curse": "Gout"}}, "Gout is not among the curses"),
        ("gear", "Honking Nose", {"effects": {"suits": {"Bard": 1}}}, "Bard is not among the classes"),
        ("gear", "Honking Nose", {"slot": "glove"}, "glove"),
        ("tricks", "Mirror", {"effect": "curse"}, "Mirror is not among the curses"),
    ],
)
def test_a_card_that_cannot_be_played_is_refused_with_the_cause(table, name, change, cause):
    record = kept("munchkin-backstab-2")["record"]
    record["content"][table][name] |= change
    with pytest.raises(InputError, match=cause):
        open_record(record)


def test_cards_of_version_two_are_refused_without_its_table():
    record = kept("munchkin-backstab-2")["record"]
    del record["content"]["loot"]
    with pytest.raises(InputError, match="only with a loot table"):
        open_record(record)
