"""How Backstab is told, and what the Jester makes of it."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

from bot.content.lines import LONGEST_LINE
from bot.content.shipped import content_at, content_of, lines_of, read, stock_options
from bot.games.munchkin.backstab.events import (
    Answered,
    BossTired,
    Change,
    Countered,
    Crowned,
    DoorChosen,
    Fled,
    Fought,
    Found,
    GameOver,
    Met,
    Played,
    Replied,
    Traded,
)
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.backstab.state import Player
from bot.render.munchkin.backstab.log.loot_remarks import situation_of
from bot.render.own_cards import OwnCards
from bot.render.story import narrator_of, transcript
from tests.load.repeats import played

CONTENT = content_of(Backstab)
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
PLAYER = Player(4, 8, 100, 10)
SNAIL = Met(0, "Late Snail", "Honking Nose")


@pytest.fixture(scope="module")
def game():
    return played(Backstab, "log", 3, stock_options(Backstab))


@pytest.fixture
def narrator(game):
    return narrator_of(game, NAMES[:3])


def told(narrator, *events):
    return "\n".join(passage.text for event in events for passage in narrator.tell(event))


def remarked(narrator, *events):
    told(narrator, *events)
    return [remark.situation for remark in narrator.cast.voice.take_said()]


def deal(price, played=()):
    return Fought(0, "Late Snail", 1, [3], 12, 6, list(played), [], [], price, 5)


def test_a_false_friend_is_not_named_as_fighting_beside_the_hero(narrator):
    assert "Ada, with Bo, rolls" in told(narrator, deal("free"))
    assert "🎲 Ada rolls" in told(narrator, deal("free", [Played(1, "False Friend", 3)]))


@pytest.mark.parametrize(
    ("changes", "lines"),
    [
        ({"played": [Played(0, "Second Opinion", 0)]}, ["Opinion**: it and a die of bad luck cancel out"]),
        ({"played": [Played(0, "Second Opinion", 0)], "luck": 1}, ["Opinion**: another die"]),
        ({"played": [Played(0, "Mirror", 0)]}, ["Mirror**: no boost to turn"]),
        ({"played": [Played(2, "War Drums", 3), Played(0, "Mirror", 0)]}, ["Drums**: mirrored, so attack +3"]),
        (
            {"played": [Played(1, "Jelly Knees", 0), Played(2, "Mitten Hands", 0)]},
            ["Knees**: lost, as Cy's curse replaces it", "Hands**: a curse"],
        ),
        ({"played": [Played(1, "Jelly Knees", 0)], "attack": 1}, ["Knees**: Ada bears it already"]),
    ],
)
def test_a_trick_is_told_as_what_it_came_to(narrator, changes, lines):
    log = told(narrator, replace(deal("free"), **changes))
    assert [line for line in lines if line not in log] == []


@pytest.mark.parametrize(
    ("attack", "cause"),
    [
        (11, "The jeers (+1) and Bo's **War Drums**"),
        (9, "Bo's **War Drums**"),
        (8, "The jeers (+1) and Bo's **War Drums**"),
    ],
)
def test_the_log_and_the_recap_blame_a_loss_alike(narrator, attack, cause):
    loss = Fought(0, "Late Snail", None, [3], attack, 11, [Played(1, "War Drums", 3)], [], [], jeers=1)
    assert f"📣 {cause} made the difference." in told(narrator, loss)
    assert narrator.summary(loss).endswith(f". {cause} made the difference.")


def test_a_card_that_changes_nothing_says_so(narrator):
    assert "meets a Fairy → nothing happens" in told(narrator, Found(0, "Fairy", False, []))


def test_every_monster_curse_and_set_has_lines_of_its_own():
    sets = {f"{piece.set} set" for piece in CONTENT.gear.values() if piece.set}
    assert set(read("jester/backstab-cards.toml", dict)) == set(
        map(situation_of, [*CONTENT.monsters, *CONTENT.curses, *sets])
    )
    assert max(len(line) for lines in lines_of("backstab").values() for line in lines) <= LONGEST_LINE


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_a_whole_game_explains_no_rule_twice_and_fills_every_placeholder(seats):
    game = played(Backstab, "whole", seats, stock_options(Backstab))
    log = told(narrator_of(game, NAMES[:seats]), *game.drain())
    assert set(Counter(re.findall(r"^-# (?!force).*", log, re.MULTILINE)).values()) == {1}
    assert "{" not in log


def test_offers_are_one_line_with_the_cheapest_first(narrator):
    offers = told(narrator, Answered([1, 2], [], {1: "level", 2: "free"}))
    assert offers.startswith("> 🤝 Offers: Cy for free; Bo for a level.\n")


def test_the_underdogs_force_is_explained_when_it_first_counts(narrator):
    behind = replace(SNAIL, underdog=2)
    assert "underdog" not in told(narrator, SNAIL)
    assert told(narrator, behind, behind).count("adds 1 force for each level behind, up to 3") == 1


def test_a_monster_that_gives_up_teaches_nothing_about_a_window(narrator):
    assert told(narrator, replace(SNAIL, gives_up=True)) == "🐌 **Ada** meets the Late Snail, who gives up."
    assert "**Heckle**" in told(narrator, SNAIL)


@pytest.mark.parametrize(
    ("event", "situation"),
    [
        (deal("level"), "gouged"),
        (deal("free"), "charity"),
        (deal("free", [Played(1, "False Friend", 3)]), "free_betrayal"),
        (deal("gear", [Played(1, "False Friend", 3)]), "paid_betrayal"),
    ],
)
def test_the_jester_presents_the_monster_and_judges_the_bargain(narrator, event, situation):
    assert remarked(narrator, SNAIL, event) == ["late_snail", situation]


def test_he_mourns_a_crown_unless_he_has_just_spoken(narrator):
    quiet = Traded([])
    assert remarked(narrator, deal("level"), Crowned(None, 0)) == ["gouged"]
    assert remarked(narrator, quiet, Crowned(None, 0)) == ["crown_fell"]


def test_a_third_piece_completes_a_set(narrator):
    two = replace(PLAYER, hat="Bucket of State", weapon="Wet Haddock")
    bought = Traded([Change(0, two, replace(two, boots="Flip-Flops of Retreat"), 0, "Flip-Flops of Retreat")])
    assert "Ada: 🩴 Flip-Flops of Retreat, **the full Seaside set**" in told(narrator, bought)
    assert remarked(narrator) == ["seaside_set"]


def test_a_flight_counts_its_modifier_and_a_curse_lands_all_the_same(narrator):
    cursed = Change(0, PLAYER, replace(PLAYER, curse="Mitten Hands"), 0)
    fled = Fled(0, "Clingy Treacle", 4, "", [], [], [cursed], [Played(1, "Mitten Hands", 0)], -2)
    log = "\n".join(transcript(narrator, [fled]))
    assert "rolls 4 (−2) and is hit" in log
    assert "Ada: catches 🧤 Mitten Hands" in log
    assert "Mitten Hands: your weapon does nothing" in log


def test_a_renamed_monster_stays_text_and_loses_the_jokes_about_snails(narrator):
    narrator = type(narrator)(replace(narrator.cast, own_cards=OwnCards({"Late Snail": "*Tibbles*"})))
    assert told(narrator, SNAIL).startswith("🐌 **Ada** meets \\*Tibbles\\*.")
    assert remarked(narrator) == ["local_monster"]


def test_the_podium_dresses_the_winner(game):
    def finale(winner):
        return list(
            narrator_of(game, NAMES[:3], whole=True).tell(GameOver([0, 1, 2], [winner, PLAYER, PLAYER], timed_out=True))
        )

    bare, dressed = finale(PLAYER), finale(replace(PLAYER, hat="Honking Nose", weapon="Wet Haddock"))
    assert "✨ **Ada** wins in 🔴 Honking Nose and 🐟 Wet Haddock." in [passage.text for passage in dressed]
    assert dressed[0].pictures[0].draw() != bare[0].pictures[0].draw()


def door(*, opened=False, card="Cross Swan", dodgers=(0,)):
    return DoorChosen(0, opened, card, "", 4, list(dodgers))


def reply(*, accepted):
    return Replied(0, 1, "level", "coins", accepted)


BOSS = next(name for name, monster in CONTENT.monsters.items() if monster.boss)
FAIRY = Found(0, "Fairy", False, [])


def test_a_door_is_told_in_one_line_with_what_lay_behind_it(narrator):
    assert told(narrator, door(), SNAIL).startswith("🐌 **Ada** avoids the Cross Swan and meets the Late Snail.")
    assert told(narrator, door(opened=True, card=SNAIL.card), SNAIL).startswith("🐌 **Ada** takes on the Late Snail.")
    assert "**Ada** takes the hidden door and meets a Fairy" in told(narrator, door(), FAIRY)


def test_a_crowds_jeers_and_wasted_tricks_take_a_line_each(game):
    wasted = [Played(1, "War Drums", 0), Played(2, "Banana Peel", 0)]
    events = Answered([], [1, 2, 3]), Fled(0, "Late Snail", 6, "", wasted, [], [])
    log = told(narrator_of(played(Backstab, "log", 4, game.options), NAMES[:4]), *events)
    assert "📣 Everyone jeers." in log
    assert "Bo's **War Drums** and Cy's **Banana Peel** are wasted." in log


def test_haggling_and_the_tiring_boss_are_told_and_explained_once(narrator):
    log = told(narrator, *[Countered(0, 1, "level", "coins"), reply(accepted=False), BossTired(BOSS, 17)] * 2)
    assert log.count("Ada asks Bo to help for the coins instead") == log.count("Bo **refuses**") == 2
    assert log.count("down to force 17") == 2
    assert log.count("that offer goes") == log.count("loses 1 force against everyone") == 1


@pytest.mark.parametrize(
    ("events", "situation"),
    [
        ([door(), FAIRY], "ducked"),
        ([door(card=BOSS, dodgers=()), SNAIL], "ducked_boss"),
        ([door(dodgers=(1, 2, 0)), SNAIL], "dodged_by_all"),
        ([door(opened=True, card=SNAIL.card, dodgers=(0, 1, 2)), SNAIL], "dared"),
        ([SNAIL, reply(accepted=True), deal("coins")], "beaten_down"),
        ([SNAIL, reply(accepted=True), deal("coins", [Played(1, "False Friend", 3)])], "cut_price_betrayal"),
        ([SNAIL, reply(accepted=False)], "no_deal"),
        ([SNAIL, reply(accepted=False), replace(deal(None), helper=None, attack=1)], "false_economy"),
    ],
)
def test_the_jester_judges_doors_and_haggling(narrator, events, situation):
    assert remarked(narrator, *events)[-1] == situation


def test_an_earlier_version_keeps_its_lines(game):
    narrator = narrator_of(Backstab("old", content_at(Backstab, 2), game.options, game.picks), NAMES[:3])
    earlier = read("jester/earlier/backstab.toml", dict)["caught"]
    assert (
        {narrator.cast.voice.say(["caught"], {}) for _ in earlier}
        == set(earlier)
        != set(lines_of("backstab")["caught"])
    )


def test_version_1_is_told_in_its_own_words(game):
    narrator = narrator_of(Backstab("old", content_at(Backstab, 1), game.options, game.picks), NAMES[:3], talk="silent")
    log = told(narrator, Met(0, "Goblin"), Answered([], []), Answered([1, 2], [])).splitlines()
    assert [line for line in log if not line.startswith("-#")] == [
        "👺 **Ada** meets a Goblin.",
        "> Nobody lifts a finger.",
        "> 🤝 Bo and Cy offer help.",
    ]
    assert "-# 🤝 A helper takes the loot, and may be a false friend." in log
