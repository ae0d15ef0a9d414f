from collections import Counter
from itertools import product
from math import prod

import pytest
from msgspec.structs import replace

from bot.content.shapes import convert
from bot.content.shipped import content_of
from bot.errors import InputError, RefusedError
from bot.games.dice import Dice
from bot.games.tournament.classic import Classic, Match
from bot.games.tournament.entry import Entries, Options, check_size, size_for
from bot.games.tournament.fighters import (
    BRACKETS,
    Fighter,
    Weapon,
    builds,
    check_points,
    favourite,
    generated,
    parse_fighter,
    rating,
)
from bot.games.tournament.match import Round, chance, fight
from tests.games.scripted import Scripted
from tests.sampling import sample

CONTENT = content_of(Classic)
WEAPONS = {
    "Halberd": Weapon("long", 3, 0, 25),
    "Lance": Weapon("long", 1, 2, 25),
    "Two-handed sword": Weapon("long", 2, 2, 18),
    "Staff": Weapon("medium", 1, 3, 21),
    "Hand-and-a-half sword": Weapon("medium", 3, 2, 15),
    "Rapier": Weapon("medium", 3, 1, 20),
    "Dagger": Weapon("short", 4, 1, 18),
    "Cestus": Weapon("short", 5, 0, 18),
    "Gladius": Weapon("short", 3, 3, 12),
}


def fighter(text):
    return parse_fighter(CONTENT, text)


def ratings(first, second):
    first, second = fighter(first), fighter(second)
    return rating(CONTENT, first, second)[:2], rating(CONTENT, second, first)[:2]


def halberds(*rolls):
    """Fight two equal Halberds, who roll three dice each and parry nothing, until the rolls are used up."""
    dice = Scripted(*(face for roll in rolls for face in roll))
    winner, attempts = fight(CONTENT, fighter("Halberd"), fighter("Halberd"), dice)
    assert not dice.rolls
    return winner, [len(rounds) for rounds in attempts]


def sampled(first, second, count):
    dice = Dice("sample", "play")
    return [fight(CONTENT, fighter(first), fighter(second), dice) for _ in range(count)]


def played(size, *picks, seed="seed"):
    game = Classic(seed, CONTENT, Options(size), picks)
    while game.prompt():
        game.step()
    return game, [event for event in game.drain() if isinstance(event, Match)]


def test_nine_weapons_have_their_archetypes_ratings_and_points():
    assert CONTENT.weapons == WEAPONS


@pytest.mark.parametrize(("attack", "defense"), [(7, 0), (6, 7), (0, 0), (1, 4)])
def test_content_may_hold_no_rating_past_6_and_no_weapon_that_parries_for_ever(attack, defense):
    with pytest.raises(InputError, match=r"attack|defense"):
        convert({"archetype": "long", "attack": attack, "defense": defense, "points": 9}, Weapon)


def test_generated_attributes_are_uniform_from_1_to_10():
    dice = Dice("seed", "draw")
    field = [generated(CONTENT, "wild", dice).attributes for _ in range(4000)]
    for values in zip(*field, strict=True):
        assert Counter(values) == pytest.approx(dict.fromkeys(range(1, 11), 400), abs=75)


def test_a_bracket_admits_only_its_archetype_and_the_wild_one_any_weapon():
    entrants = Classic("seed", CONTENT, Options(128), []).draw.entrants
    for nth, bracket in enumerate(BRACKETS):
        borne = {one.fighter.weapon for one in entrants[128 * nth : 128 * (nth + 1)]}
        assert borne == {name for name, weapon in WEAPONS.items() if bracket in (weapon.archetype, "wild")}
    with pytest.raises(InputError, match="long bracket takes"):
        played(1, Fighter("Dagger", 5, 5, 5, "long"))


@pytest.mark.parametrize(
    ("size", "nearest"), [(0, "1 and 2"), (-4, "1 and 2"), (3, "2 and 4"), (12, "8 and 16"), (8192, "2,048 and 4,096")]
)
def test_a_size_that_is_no_allowed_power_of_two_is_refused_with_the_nearest_two(size, nearest):
    with pytest.raises(InputError, match=f"nearest are {nearest}"):
        played(size)


def test_the_sizes_offered_stay_within_the_limit():
    with pytest.raises(InputError, match="32 and 64"):
        check_size(100, 64)


@pytest.mark.parametrize("size", [1, 2, 4, 32])
def test_size_n_means_4n_fighters_and_one_match_fewer_in_which_all_but_the_champion_lose_once(size):
    game, matches = played(size)
    out = set()
    for match in matches:
        assert out.isdisjoint(match.pair)
        out.add(match.pair[1 - match.winner])
    assert len(matches) == 4 * size - 1
    assert set(range(len(game.draw.entrants))) - out == {game.state.winners[-1]}


@pytest.mark.parametrize("size", [1, 8])
def test_long_meets_medium_and_short_meets_wild_and_their_winners_meet_in_the_final(size):
    game, matches = played(size)
    met = [[game.draw.entrants[nth].fighter.bracket for nth in match.pair] for match in matches]
    assert all(first == second for first, second in met[:-3])
    assert met[-3:-1] == [["long", "medium"], ["short", "wild"]]
    assert matches[-1].pair == tuple(match.pair[match.winner] for match in matches[-3:-1])


def test_the_brackets_advance_round_by_round_together():
    game, matches = played(4)
    stages = [game.draw.stage(match.number)[:2] for match in matches[:-3]]
    assert stages == [(bracket, number) for number in (1, 1, 2) for bracket in BRACKETS]


def test_members_fight_first_in_the_first_round():
    game, matches = played(16, fighter("Dagger"))
    assert 0 in [game.draw.entrants[nth].seat for nth in matches[0].pair]


def test_every_match_starts_unhurt_and_is_fought_with_the_weapons_first_drawn():
    game, matches = played(8)
    for match in matches:
        first, second = (game.draw.entrants[nth].fighter for nth in match.pair)
        for rounds in match.attempts:
            assert (len(rounds[0].first_attack), len(rounds[0].first_defense)) == rating(CONTENT, first, second)[:2]
            assert (len(rounds[0].second_attack), len(rounds[0].second_defense)) == rating(CONTENT, second, first)[:2]
            before = [sum(one.taken[side] for one in rounds[:-1]) for side in (0, 1)]
            fallen = [before[side] + rounds[-1].taken[side] >= 10 for side in (0, 1)]
            assert max(before) < 10
            assert fallen == [rounds is not match.attempts[-1] or side != match.winner for side in (0, 1)]


def test_the_stronger_has_one_more_attack():
    assert ratings("Rapier:10,5,5", "Rapier:1,5,5") == ((4, 1), (3, 1))


def test_more_reach_is_one_more_defense():
    assert ratings("Rapier:5,5,5", "Rapier:5,6,5") == ((3, 1), (3, 2))


def test_the_faster_has_one_more_of_both_only_when_the_archetypes_differ():
    assert ratings("Rapier:5,5,6", "Lance:5,5,5") == ((4, 2), (1, 2))
    assert ratings("Rapier:5,5,6", "Staff:5,5,5") == ((3, 1), (1, 3))


def test_equal_attributes_give_no_bonus():
    assert ratings("Rapier", "Lance") == ((3, 1), (1, 2))


def test_bonuses_may_take_a_rating_past_6():
    assert ratings("Cestus:6,6,6", "Lance")[0] == (7, 2)


def test_each_rolls_a_die_a_point_and_takes_the_others_attack_less_their_own_defense():
    dice = Scripted(6, 6, 5, 2, 5, 3, 4)
    winner, [[only]] = fight(CONTENT, fighter("Rapier"), fighter("Lance"), dice)
    assert (winner, only.taken, dice.rolls) == (0, (3, 10), [])


def test_damage_is_never_negative():
    assert Round(b"\1", b"\6\6", b"\2", b"\5").taken == (0, 0)


def test_damage_adds_up_and_10_loses_but_9_does_not():
    assert halberds((1, 1, 1), (4, 4, 2)) == (1, [1])
    assert halberds((2, 2, 1), (1, 1, 1), (2, 2, 1), (2, 2, 2)) == (0, [2])


def test_a_double_knock_out_restarts_the_match_unhurt_as_often_as_it_takes():
    assert halberds(*[(6, 6, 6), (4, 3, 3)] * 300, (3, 3, 3), (4, 3, 3)) == (1, [1] * 301)


def test_there_is_no_round_cap():
    parried, blow = [1, 6, 6, 6] * 2, [6, 6, 6, 6, 1, 1, 1, 1]
    winner, [rounds] = fight(CONTENT, fighter("Staff"), fighter("Staff"), Scripted(*parried * 5000, *blow * 4))
    assert (winner, len(rounds)) == (0, 5004)


def test_two_equal_staffs_need_about_498_rounds():
    rounds = sum(len(rounds) for _, attempts in sampled("Staff", "Staff", 120) for rounds in attempts)
    assert rounds / 120 == pytest.approx(498, rel=0.1)


@pytest.mark.sampling
def test_a_cestus_against_a_stronger_one_starts_over_about_55_times():
    matches = sample(200, 600)
    restarts = sum(len(attempts) - 1 for _, attempts in sampled("Cestus", "Cestus:6,5,5", matches))
    assert restarts / matches == pytest.approx(55, rel=0.12)


@pytest.mark.parametrize(
    ("first", "second", "side", "reason"),
    [
        ("10,1,1", "1,2,2", 1, "attributes"),
        ("6,5,5", "5,5,5", 0, "attributes"),
        ("6,1,5", "5,9,5", 1, "total"),
        ("9,4,5", "5,5,5", 0, "total"),
        ("4,6,5", "6,4,5", 0, "first"),
        ("5,5,5", "5,5,5", 0, "first"),
    ],
)
def test_the_favourite_leads_in_more_attributes_else_in_total_else_is_the_first_named(first, second, side, reason):
    assert favourite(fighter(f"Lance:{first}"), fighter(f"Gladius:{second}"))[:2] == (side, reason)


@pytest.mark.parametrize(
    ("first", "second", "exact"),
    [
        ("Halberd", "Lance", 0.5487),
        ("Halberd", "Two-handed sword", 0.1009),
        ("Staff", "Rapier", 0.2275),
        ("Dagger", "Cestus", 0.6110),
        ("Cestus", "Gladius", 0.1805),
        ("Staff", "Staff", 0.5),
    ],
)
def test_the_exact_chances_with_equal_attributes(first, second, exact):
    assert chance(CONTENT, fighter(first), fighter(second)) == pytest.approx(exact, abs=0.00005)
    assert chance(CONTENT, fighter(second), fighter(first)) == pytest.approx(1 - exact, abs=0.00005)


@pytest.mark.sampling
@pytest.mark.parametrize(
    ("first", "second"), [("Halberd", "Lance"), ("Dagger:9,1,5", "Cestus"), ("Lance:9,1,9", "Rapier")]
)
def test_the_solved_chance_is_what_the_dice_give(first, second):
    matches = sample(1500, 3000)
    wins = sum(winner == 0 for winner, _ in sampled(first, second, matches))
    assert wins / matches == pytest.approx(chance(CONTENT, fighter(first), fighter(second)), abs=0.03)


@pytest.mark.parametrize(("weapon", "share"), [("Gladius", 0.73), ("Lance", 0.30)])
def test_the_gladius_wins_most_wild_matches_and_the_lance_few(weapon, share):
    # An attribute is lower, equal or higher than the foe's, and nothing else about it counts.
    gaps = {4: 0.45, 5: 0.1, 6: 0.45}
    wins = sum(
        prod(gaps[value] for value in values) * chance(CONTENT, fighter(weapon), Fighter(foe, *values))
        for foe in WEAPONS
        for values in product(gaps, repeat=3)
    )
    assert wins / len(WEAPONS) == pytest.approx(share, abs=0.005)


@pytest.mark.parametrize("weapon", WEAPONS)
def test_ready_made_builds_differ_and_spend_exactly_the_weapons_points(weapon):
    made = [one for _, one in builds(CONTENT, weapon)]
    assert len(set(made)) == len(made) >= 3
    for one in made:
        check_points(CONTENT, one)
        assert sum(one.attributes) == WEAPONS[weapon].points
        assert 1 <= min(one.attributes) <= max(one.attributes) <= 10


def test_a_member_may_not_spend_more_than_the_weapons_points():
    with pytest.raises(InputError, match=r"allows 12 .* spends 13"):
        check_points(CONTENT, fighter("Gladius:5,4,4"))


@pytest.mark.parametrize("text", ["Lance:0,5,5", "Lance:11,5,5", "Lance:5,5", "Lance:a,5,5", "Lance:²,5,5", "Spoon"])
def test_a_fighter_is_a_known_weapon_and_three_attributes_from_1_to_10(text):
    with pytest.raises(InputError):
        fighter(text)


@pytest.mark.parametrize(("members", "size"), [(0, 4), (4, 4), (5, 8), (33, 64)])
def test_brackets_grow_to_fit_and_nobody_is_dropped(members, size):
    draw = Classic("seed", CONTENT, Options(), [fighter("Lance")] * members).draw
    assert draw.size == size
    assert sorted(one.seat for one in draw.entrants[:size] if one.seat is not None) == list(range(members))


def test_a_fixed_size_does_not_grow():
    assert size_for(Options(1), [fighter("Lance")] * 2) == 1
    with pytest.raises(InputError, match="2 fighters for 1"):
        played(1, fighter("Lance"), fighter("Lance"))


@pytest.mark.parametrize(("size", "room"), [(2, 2), (None, 64)])
def test_a_full_bracket_sends_a_member_to_the_wild_one_and_then_refuses(size, room):
    entries, taken = Entries(CONTENT, Options(size)), []
    for _ in range(2 * room):
        taken.append(entries.admit(fighter("Lance"), taken))
    assert [one.bracket for one in taken] == ["long"] * room + ["wild"] * room
    with pytest.raises(RefusedError, match="full"):
        entries.admit(fighter("Halberd"), taken)


def test_a_member_may_choose_the_wild_bracket_or_their_own_while_it_has_room():
    entries, lance = Entries(CONTENT, Options(1)), fighter("Lance")
    wild = entries.choose(lance, [], "wild")
    assert (wild, entries.choose(wild, [], "own")) == (replace(lance, bracket="wild"), lance)
    with pytest.raises(RefusedError, match="wild bracket is full"):
        entries.choose(lance, [wild], "wild")


def test_members_without_a_fighter_fill_every_place():
    entries, taken, dice = Entries(CONTENT, Options(2)), [], Dice("seed", "lobby")
    for _ in range(entries.limits()[1]):
        taken.append(entries.newcomer(taken, dice))
    game, _ = played(2, *taken)
    assert sorted(game.outcome().places) == [1, 2, 3, 3, 5, 5, 5, 5]


def test_generated_names_are_unique_at_4096_a_bracket():
    entrants = Classic("seed", CONTENT, Options(4096), []).draw.entrants
    assert len({one.name(CONTENT, []) for one in entrants}) == 4 * 4096


def test_a_small_field_shares_no_first_name_and_no_epithet():
    names = [one.name(CONTENT, []).split(" ", 1) for one in Classic("seed", CONTENT, Options(16), []).draw.entrants]
    assert [len(set(parts)) for parts in zip(*names, strict=True)] == [64, 64]


def test_a_seed_fixes_the_whole_tournament():
    assert played(4)[1] == played(4)[1] != played(4, seed="other")[1]


def favourites_share(fighters, tournaments):
    """Give the share of matches with a favourite at 90% or more, in tournaments of generated fighters."""
    chances = []
    for seed in range(tournaments):
        game = Classic(str(seed), CONTENT, Options(4, fighters), [])
        while game.prompt():
            game.step()
        chances += [contest.chance for contest in game.outcome().contests]
    return sum(max(one, 1 - one) >= 0.9 for one in chances) / len(chances)


def test_built_fighters_spend_their_weapons_points_and_make_closer_matches():
    options = Options(16, "built")
    newcomer = Entries(CONTENT, options).newcomer([], Dice("built", "entry"))
    for entrant in Classic("built", CONTENT, options, [newcomer]).draw.entrants:
        assert sum(entrant.fighter.attributes) == WEAPONS[entrant.fighter.weapon].points
        assert 1 <= min(entrant.fighter.attributes) <= max(entrant.fighter.attributes) <= 10
    assert favourites_share("built", 10) < favourites_share("rolled", 10)
