"""Who earns the achievements that come with Backstab's loot."""

from msgspec.structs import replace

from bot.content.shipped import content_of
from bot.games.munchkin.backstab.events import Answered, Change, Crowned, Fought, GameOver, Played
from bot.games.munchkin.backstab.feats import feats_in
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.backstab.state import Player

WIN = Fought(0, "Late Snail", None, [6], 20, 6, [], [], [])
PLAYER = Player(9, 12, 100, 0)


def feats(*events):
    return set(feats_in(content_of(Backstab), events))


def test_robbery_takes_three_levels_that_were_truly_paid():
    paid = replace(WIN, helper=1, price="level", aid=5)
    betrayal = replace(paid, played=[Played(1, "False Friend", 3)], aid=0)
    assert feats(paid, paid, betrayal) == set()
    assert feats(paid, paid, paid) == {(1, "daylight_robbery")}


def test_a_saint_must_win_the_game():
    free = replace(WIN, helper=1, price="free", aid=5)
    assert feats(free, GameOver([0, 1], [], timed_out=False)) == set()
    assert feats(free, GameOver([1, 0], [], timed_out=False)) == {(1, "saint")}


def test_only_jeers_that_cost_the_crowns_wearer_a_fight_count():
    jeers, loss = Answered([], [1, 2]), replace(WIN, attack=7, against=8, jeers=2)
    assert feats(Crowned(0, None), jeers, loss) == {(1, "shouted_down"), (2, "shouted_down")}
    assert feats(Crowned(0, None), jeers, replace(loss, attack=6)) == feats(Crowned(1, None), jeers, loss) == set()


def test_a_curse_counts_if_it_was_borne_into_the_last_fight():
    cursed, last = replace(PLAYER, curse="Jelly Knees"), replace(WIN, monster="Old King Crumpet")
    assert feats(replace(last, changes=[Change(0, cursed, PLAYER, 0)])) == {(0, "cursed_victor")}
    assert feats(replace(last, changes=[Change(0, PLAYER, cursed, 0)])) == set()
