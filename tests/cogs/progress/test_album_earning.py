"""Which cards a game earns."""

from types import SimpleNamespace

import pytest

from bot.content.records import open_record
from bot.content.shipped import content_of, stock_options
from bot.games.autoplay import deal, play_on
from bot.games.battle.events import Ended, Struck
from bot.games.battle.gauntlet import Began, Gauntlet
from bot.games.dice import Dice
from bot.games.duel.showdown import Showdown
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.record import replay
from cogs.progress.album.catalogue import collectibles
from cogs.progress.album.earning import cards_earned
from cogs.progress.played import Played
from tests.games.backstab_tables import play
from tests.games.test_backstab_loot import facing, kept


def earned(game, seat, log=None, arrival=0):
    log = game.events if log is None else log
    won = game.over and seat in game.verdict().winners
    return cards_earned(Played(SimpleNamespace(log=log), game, seat, log[arrival:], won, company=False))


def replayed(fixture):
    record = kept(fixture)["record"]
    game = open_record(record).game
    return game, list(replay(game, record["moves"]))


@pytest.mark.parametrize(
    ("offer", "hero", "helper"),
    [
        ("help", {"monster:Cross Swan", "gear:Honking Nose"}, {"monster:Cross Swan"}),
        ("help:gear", {"monster:Cross Swan"}, {"monster:Cross Swan", "gear:Honking Nose"}),
    ],
)
def test_hero_and_helper_share_the_monster_and_the_wearer_gets_the_gear(offer, hero, helper):
    game = play(facing("Cross Swan", rolls=[4]), offer, "pass", "team:1")
    assert [earned(game, seat) for seat in range(3)] == [hero, helper, set()]


def test_a_lost_fight_earns_nothing():
    game = play(facing("Cross Swan", rolls=[1]), "help", "pass", "team:1")
    assert [earned(game, seat) for seat in range(3)] == [set()] * 3


def test_a_false_friend_does_not_share_the_win():
    game = facing("Late Snail", rolls=[6])
    game.state.hands[1] = ["False Friend"]
    play(game, "lay:False Friend", "pass", "team:1")
    assert "monster:Late Snail" in earned(game, 0)
    assert earned(game, 1) == set()


def test_a_spare_that_is_sold_was_never_worn():
    game = play(facing("Cross Swan", rolls=[6], wears=[["Bucket of State"]]), "help", "pass", "team:1")
    assert earned(game, 0) == {"monster:Cross Swan", "gear:Bucket of State"}


@pytest.mark.parametrize("fixture", ["munchkin-backstab-2", "munchkin-backstab-3"])
def test_a_stored_backstab_gives_the_winner_its_boss_and_everyone_their_gear(fixture):
    game, log = replayed(fixture)
    assert f"monster:{game.state.table.boss}" in earned(game, game.verdict().winners[0], log)
    for seat, player in enumerate(game.state.table.players):
        assert {f"gear:{piece}" for piece in player.gear} <= earned(game, seat, log)


@pytest.mark.parametrize(
    "fixture", ["munchkin-backstab", "munchkin-classic", "battle-classic", "duel-classic", "tournament-classic"]
)
def test_rules_without_cards_earn_none(fixture):
    game, log = replayed(fixture)
    assert not any(earned(game, seat, log) for seat in range(len(game.picks)))


@pytest.mark.parametrize(("fixture", "twists"), [("battle-gauntlet", 0), ("battle-gauntlet-2", 1)])
def test_a_stored_gauntlet_gives_the_party_what_fell_and_its_twist(fixture, twists):
    game, log = replayed(fixture)
    view = game.view(None)
    fallen = [enemy for leg in game.route[: view.stage] for enemy in leg.enemies]
    fallen += [
        enemy for enemy, now in zip(view.field.roster.enemies, view.field.fight.enemies, strict=True) if not now.hp
    ]
    cards = earned(game, 0, log)
    assert {key for key in cards if key.startswith("enemy:")} == {f"enemy:{enemy.name}" for enemy in fallen}
    assert sum(key.startswith("twist:") for key in cards) == twists
    assert earned(game, len(game.picks) - 1, log) == cards


def test_a_twist_needs_a_won_fight_and_a_latecomer_gets_only_what_fell_since():
    game, log = replayed("battle-gauntlet-2")
    first_win = next(nth for nth, event in enumerate(log) if isinstance(event, Ended))
    assert f"twist:{game.twist.name}" not in earned(game, 0, log[:first_win])
    mid_fight = next(nth for nth, event in enumerate(log) if nth > first_win and isinstance(event, Struck))
    missed = {f"enemy:{one.name}" for one in next(one for one in log if isinstance(one, Began)).enemies}
    assert earned(game, 0, log, mid_fight) == earned(game, 0, log) - missed


def test_only_the_winner_of_a_showdown_gets_their_champion():
    game, log = replayed("duel-showdown")
    winner = game.state.winner
    assert earned(game, winner, log) == {f"champion:{game.picks[winner].champion}"}
    assert earned(game, 1 - winner, log) == set()


@pytest.mark.parametrize(
    ("mode", "kinds"), [(Backstab, {"monster", "gear"}), (Gauntlet, {"enemy", "twist"}), (Showdown, {"champion"})]
)
def test_every_card_can_be_earned(mode, kinds):
    missing = {key for key, card in collectibles().items() if card.kind in kinds}
    policies = dict.fromkeys(range(2), lambda game, seat, dice: dice.pick(game.moves(seat))) if mode is Showdown else {}
    for seed in map(str, range(200)):
        game, dice = deal(mode, seed, content_of(mode), stock_options(mode)), Dice(seed, "policy")
        while play_on(game, policies, dice):
            pass
        missing.difference_update(*(earned(game, seat) for seat in range(len(game.picks))))
        if not missing:
            break
    assert not missing
