"""Every achievement that a ruleset hands out is listed, and can be earned."""

import pytest
from msgspec.structs import replace

from bot.content.shipped import content_of, stock_options
from bot.games.battle.classic import Classic as Battle
from bot.games.battle.party import Claim
from bot.games.dice import Dice
from bot.games.duel.showdown import Showdown
from cogs.league.boards import played_modes
from cogs.league.scoring.achievements import achievements
from tests.sampling import sample

LEAGUES_OWN = {
    "debut", "all_rounder", "full_house", "hat_trick", "usurper", "giant_killer", "cup", "oracle", "long_shot",
}  # fmt: skip


def feats_of(mode, seed):
    content, dice, picks = content_of(mode), Dice(seed, "test"), []
    seating = mode.seating(content, stock_options(mode))
    while len(picks) < min(seating.limits()[1], 4):
        picks.append(seating.newcomer(picks, dice))
    options, order = seating.arrange(picks, dice)
    game = mode(seed, content, options, [pick for _, pick in order])
    while prompt := game.prompt():
        if prompt.seats:
            seat = prompt.seats[0]
            # Showdown's bot would have to solve each pairing first.
            careless = mode is Showdown or (int(seed) % 2 and dice.chance(50))
            game.play(seat, dice.pick(game.moves(seat)) if careless else game.bot_move(seat))
        else:
            game.step()
    assert game.standard()
    return {feat for _, feat in game.feats(game.events)}


@pytest.mark.sampling
def test_each_feat_is_listed_and_within_reach():
    seeds = sample((0, 2, 3, 5, 6, 7, 11, 13, 18, 30, 77, 86), range(120))  # The few between them reach every feat.
    seen = {feat for mode in played_modes() for seed in seeds for feat in feats_of(mode, str(seed))}
    assert seen == set(achievements()) - LEAGUES_OWN


def test_a_change_of_class_is_standard_and_a_weakened_enemy_is_not():
    content, stock = content_of(Battle), stock_options(Battle)
    for calling in content.combat.classes:
        options, order = Battle.seating(content, stock).arrange([Claim(0, calling)], Dice("1", "seats"))
        picks = [pick for _, pick in order]
        assert Battle("1", content, options, picks).standard()
    rigged = replace(options, enemies=tuple(replace(enemy, hp=1) for enemy in options.enemies))
    assert not Battle("1", content, rigged, picks).standard()
