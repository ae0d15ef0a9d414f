from collections import Counter

import pytest
from msgspec.structs import replace

from bot.content.shipped import content_of
from bot.errors import InputError
from bot.games.autoplay import deal
from bot.games.munchkin.cards import Gang, Options, deck_of
from bot.games.munchkin.classic import Classic
from bot.games.munchkin.events import Player
from bot.games.munchkin.table import Pick

CONTENT = content_of(Classic)


def table(*deck, classes=("Wizard", "Wizard"), ties="monster", **figures):
    game = Classic("seed", CONTENT, Options(deck * 5, shuffle=False, ties=ties), [Pick(one) for one in classes])
    game.state.players[0] = replace(game.state.players[0], **figures)
    return game


def after(card, calling="Wizard", *moves, **figures):
    game = table(card, classes=(calling, "Wizard"), **figures)
    for move in ("draw", *moves):
        game.play(0, move)
    return game.state.players[0]


def draw_out(game):
    while prompt := game.prompt():
        game.play(prompt.seats[0], "draw")
    return game


def test_everyone_starts_at_level_1_with_force_5_100_hp_and_10_coins():
    assert table("Goblin").state.players == [Player(1, 5, 100, 10)] * 2


@pytest.mark.parametrize("count", [1, 7])
def test_a_game_takes_two_to_six_players(count):
    with pytest.raises(InputError, match="2 to 6"):
        table("Goblin", classes=["Rogue"] * count)


@pytest.mark.parametrize(("monster", "force", "loot"), [("Goblin", 6, 2), ("Vampire", 10, 2), ("Dragon", 25, 1000)])
def test_attack_above_a_monsters_force_takes_its_loot_and_one_level(monster, force, loot):
    assert after(monster, force=force) == Player(2, force, 100, 10 + loot)


@pytest.mark.parametrize(("monster", "force", "hp"), [("Goblin", 5, 90), ("Vampire", 4, 90), ("Dragon", 5, 0)])
def test_a_lost_fight_costs_the_monsters_penalty(monster, force, hp):
    assert after(monster) == Player(1, force, hp, 10)


def test_a_tie_goes_to_the_monster_unless_the_host_gives_it_to_the_player():
    assert (after("Goblin").level, after("Goblin", ties="player").level) == (1, 2)


def test_force_and_hp_never_fall_below_zero():
    assert after("Vampire", force=0, hp=3) == Player(1, 0, 0, 10)


def test_a_fighters_attack_is_twice_force_plus_level():
    assert (after("Vampire", "Fighter").level, after("Vampire", "Fighter", force=4, level=2).level) == (2, 2)


def test_a_rogue_gets_double_coins_from_every_card():
    assert (after("Treasure").coins, after("Treasure", "Rogue").coins) == (20, 30)
    assert after("Goblin", "Rogue", force=9).coins == 14


@pytest.mark.parametrize(("card", "immune"), [("Pitfall", "Rogue"), ("Barfight", "Fighter")])
@pytest.mark.parametrize("calling", ["Rogue", "Wizard", "Fighter"])
def test_a_hazard_deals_10_to_all_but_one_class(card, immune, calling):
    assert after(card, calling).hp == (100 if calling == immune else 90)


def test_the_fairy_heals_only_a_wizard_by_20_and_never_past_100():
    assert [after("Fairy", calling, hp=50).hp for calling in ("Wizard", "Rogue", "Fighter")] == [70, 50, 50]
    assert after("Fairy", hp=95).hp == 100


def test_the_merchant_sells_one_potion_or_none():
    assert after("Merchant", "Rogue", "buy-force") == Player(1, 6, 100, 0)
    assert after("Merchant", "Rogue", "buy-health", hp=50) == Player(1, 5, 51, 5)
    assert after("Merchant", "Rogue", "pass") == Player(1, 5, 100, 10)


def test_a_wizards_potion_heals_double_and_one_may_be_bought_at_full_health():
    assert after("Merchant", "Wizard", "buy-health", hp=50).hp == 52
    assert after("Merchant", "Wizard", "buy-health") == Player(1, 5, 100, 5)


@pytest.mark.parametrize(
    ("coins", "offered"), [(10, ["buy-health", "buy-force", "pass"]), (9, ["buy-health", "pass"]), (4, [])]
)
def test_the_merchant_offers_only_what_can_be_paid_for_and_asks_nothing_under_5_coins(coins, offered):
    game = table("Merchant", coins=coins)
    game.play(0, "draw")
    assert list(game.legal(0)) == offered


def test_a_clock_never_spends_a_players_coins():
    game = table("Merchant")
    game.play(0, "draw")
    assert game.timeout_move(0) == "pass"


def test_beating_a_whole_gang_pays_each_loot_and_one_level():
    assert after(Gang(("Goblin", "Goblin", "Vampire")), force=10) == Player(2, 10, 100, 16)


def test_after_a_loss_the_rest_of_a_gang_strike_unfought():
    assert after(Gang(("Goblin", "Vampire", "Goblin")), force=7) == Player(1, 6, 80, 12)


def test_a_gang_strikes_on_at_zero_hp():
    assert after(Gang(("Dragon", "Vampire"))) == Player(1, 4, 0, 10)


def test_a_played_card_goes_to_the_bottom_of_the_deck():
    deck = ("Treasure", "Fairy", "Fairy", "Fairy", "Fairy")
    game = Classic("seed", CONTENT, Options(deck, shuffle=False), [Pick("Wizard")] * 2)
    for turn in range(6):
        game.play(turn % 2, "draw")
    assert [player.coins for player in game.state.players] == [20, 20]


def test_winners_lead_in_the_order_they_won_and_the_first_to_fall_is_last():
    game = table("Goblin", classes=("Wizard", "Fighter", "Wizard", "Fighter"))
    game.state.players[2] = Player(1, 5, 10, 10)
    game.state.players[3] = Player(9, 5, 100, 10)
    assert [one["name"] for one in draw_out(game).result("abcd")["standings"]] == ["d", "b", "a", "c"]
    assert (game.outcome().places, game.outcome().victor) == ([3, 2, 4, 1], "Fighter")


def test_after_100_rounds_those_still_playing_rank_between_winners_and_fallen_in_turn_order():
    game = draw_out(table("Pitfall", classes=("Wizard", "Rogue", "Rogue")))
    assert game.state.round == 100
    assert [one["name"] for one in game.result("abc")["standings"]] == ["b", "c", "a"]
    assert game.outcome().victor is None


def test_the_default_deck():
    gangs = [("Goblin", "Goblin"), ("Goblin", "Vampire"), ("Goblin", "Goblin", "Vampire")]
    singles = {"Goblin": 18, "Vampire": 5, "Dragon": 1, "Merchant": 14, "Treasure": 8}
    singles |= {"Pitfall": 4, "Barfight": 4, "Fairy": 4}
    assert Counter(deck_of(CONTENT, Options())) == singles | {Gang(gang): 1 for gang in gangs}


def test_seats_and_deck_are_shuffled_at_the_start():
    games = [deal(Classic, str(seed), CONTENT, Options(), ["Rogue", "Wizard"]) for seed in range(9)]
    assert {game.picks[0].calling for game in games} == {"Rogue", "Wizard"}
    assert len({tuple(game.deck) for game in games}) == 9
