"""A recap's awards, its words and its size."""

from types import SimpleNamespace

import pytest

from bot.content.lines import LONGEST_LINE
from bot.content.shipped import content_of, lines_of
from bot.games.battle.events import EnemyTurn, Onslaught, Struck
from bot.games.duel.clash import Stance
from bot.games.duel.showdown import Clashed
from bot.games.munchkin import events as classic
from bot.games.munchkin.backstab.events import Fought, Played
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.classic import Classic
from bot.render.battle.awards import awards as battle_awards
from bot.render.cards import Card
from bot.render.duel.showdown_awards import awards as showdown_awards
from bot.render.munchkin.backstab.awards import awards as backstab_awards
from bot.render.munchkin.classic.awards import awards as classic_awards
from bot.render.pictures.chances import draw_chances
from bot.render.recap.card import TOPIC, situation_of, with_recap
from bot.render.recap.chart import Line, Marker


def cast(mode):
    return SimpleNamespace(content=content_of(mode), names=["Ada", "*Bo*", "Cy"], card_name=str)


def fight(seat, helper, rolls, attack, against, *, betrayed=False, luck=0):
    played = [Played(helper, "False Friend", 3)] if betrayed else []
    return Fought(seat, "Troll", helper, rolls, attack, against, played, [], [], luck=luck)


def test_backstab_prefers_the_betrayal_that_told_and_the_least_likely_win():
    log = [
        fight(0, 2, [6], 30, 20, betrayed=True),
        fight(0, 1, [2], 9, 10, betrayed=True),
        fight(2, None, [1, 6], 11, 10),
        fight(0, None, [5, 6], 11, 10, luck=-1),
        fight(1, 0, [3], 15, 10),
    ]
    betrayal, roll, friend, _ = backstab_awards(cast(Backstab), log)
    assert betrayal.endswith(r"\*Bo\* promised help and turned on Ada, who lost (Troll).")
    assert "Ada rolled a 5, and won a fight that had a chance of 11%" in roll
    assert friend.endswith("Ada helped to win 1 fight.")


def test_a_sure_win_is_not_lucky():
    (only,) = backstab_awards(cast(Backstab), [fight(0, None, [6], 20, 10)])
    assert "Hardest win" in only


def test_classic_counts_only_the_hp_that_there_was_to_lose():
    def hurt(seat, before, after):
        return classic.Found(seat, classic.Player(1, 1, before, 0), classic.Player(1, 1, after, 0), "Trap", False)

    (unlucky,) = classic_awards(cast(Classic), [hurt(0, 5, -95), hurt(2, 100, 70)])
    assert unlucky.endswith("Cy lost 30 HP to one card (Trap).")


def test_a_hero_who_falls_had_no_close_shave():
    blows = [EnemyTurn(0, 0, 0, 9, hero, 5, hp) for hero, hp in [(0, 0), (1, 2), (0, 7)]]
    blow, shave = battle_awards(["Wren", "Tock"], [Struck(0, 0, 0, None, 12, 3), Onslaught(blows)])
    assert "Wren dealt 12" in blow
    assert "Tock took a hit and stayed up on 2 HP" in shave


def test_a_tie_ends_a_run_of_reads():
    read, tie = ("strike", "guard"), ("guard", "guard")
    clashes = [
        Clashed(turn, moves, (Stance(20), Stance(20)), (Stance(20 - turn), Stance(20)))
        for turn, moves in enumerate([read, tie, read, read], 1)
    ]
    best, costliest = showdown_awards(["Ada", "Bo"], clashes)
    assert "Bo outguessed Ada 2 turns running" in best
    assert "Ada lost 4 HP on turn 4" in costliest


def test_every_swing_has_lines_and_every_line_has_a_swing():
    tenths = [tenth / 10 for tenth in range(11)]
    assert {situation_of(before, after) for before in tenths for after in tenths} == set(lines_of(TOPIC))
    assert max(len(line) for lines in lines_of(TOPIC).values() for line in lines) <= LONGEST_LINE


@pytest.mark.parametrize(("used", "kept"), [(1000, 3), (4000, 2), (5500, 0)])
def test_a_recap_gives_way_to_a_long_finale(used, kept):
    recap = Card("Recap", "\n\n".join(["x" * 900] * 3))
    assert with_recap(Card("End", "y" * used), recap).table.text.count("x") == 900 * kept


def test_a_chart_shows_its_turning_points_whatever_the_names():
    lines = [Line(name, "Player", [1 / 6, 0.1, 0]) for name in ["山田太郎", "W" * 32, "🎲", "", "*a*", "Bo"]]
    assert draw_chances(lines, [Marker(0, 1), Marker(5, 2)]) != draw_chances(lines, [Marker(0, 1)])
