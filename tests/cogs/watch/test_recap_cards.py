"""A recap's awards, its words and its size."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from bot.content.lines import LONGEST_LINE
from bot.content.shipped import content_of, lines_of
from bot.games.battle.events import EnemyTurn, Onslaught, Struck
from bot.games.battle.gauntlet import Began, Taken
from bot.games.duel.clash import Stance
from bot.games.duel.showdown import Clashed
from bot.games.munchkin import events as classic
from bot.games.munchkin.backstab.events import Fought, Found, Played
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.classic import Classic
from bot.games.timeline import Point, Timeline
from bot.render.battle.awards import awards as battle_awards
from bot.render.battle.summary import summary as battle_summary
from bot.render.cards import Card
from bot.render.duel.showdown_remarks import awards as showdown_awards
from bot.render.look import Passage
from bot.render.munchkin.backstab.awards import awards as backstab_awards
from bot.render.munchkin.backstab.summary import summary as backstab_summary
from bot.render.munchkin.classic.awards import awards as classic_awards
from bot.sessions.notes import Hosted, Missed, StoodIn
from cogs.watch.cards.chart import Line, Marker
from cogs.watch.cards.chart_picture import draw_chances
from cogs.watch.cards.headlines import Headlines
from cogs.watch.cards.recap import TOPIC, _tell, situation_of, with_recap_button


def cast(mode):
    names = ["Ada", "*Bo*", "Cy"]
    return SimpleNamespace(content=content_of(mode), names=names, card_name=str, card_face=lambda _, face: face)


def fight(seat, helper, rolls, attack, against, *, betrayed=False, luck=0):
    played = [Played(helper, "False Friend", 3)] if betrayed else []
    return Fought(seat, "Troll", helper, rolls, attack, against, played, [], [], luck=luck)


def test_backstab_prefers_the_betrayal_that_told_and_the_least_likely_win():
    log = [
        fight(0, 2, [6], 30, 20, betrayed=True),
        fight(0, 1, [2], 9, 10, betrayed=True),
        fight(2, None, [1, 6], 11, 10),
        fight(0, None, [5, 6], 11, 10, luck=-1),
    ]
    betrayal, roll, _ = backstab_awards(cast(Backstab), log)
    assert betrayal.endswith(r"\*Bo\* promised help and turned on Ada, who lost (Troll).")
    assert "Ada had a chance of 11%, rolled a 5 and won" in roll


@pytest.mark.parametrize("attack", [20, 13])
def test_a_win_at_evens_or_better_is_not_lucky(attack):
    (only,) = backstab_awards(cast(Backstab), [fight(0, None, [6], attack, 10)])
    assert "Hardest win" in only


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({}, "Ada **loses** 9 to 10. Cy helped in vain."),
        ({"attack": 10, "helper": None}, "Ada **loses** on a tie."),
        ({"attack": 11, "price": "level"}, "Ada **wins** 11 to 10. Cy helps, and gains a level."),
        ({"played": [Played(2, "False Friend", 3)]}, "Cy was a **false friend**."),
        ({"played": [Played(1, "Banana Peel", 2)]}, r"\*Bo\*'s **Banana Peel** made the difference."),
        ({"played": [Played(1, "Banana Peel", 1)]}, "Cy helped in vain."),
        ({"jeers": 2}, "The jeers (+2) made the difference."),
        ({"jeers": 1, "played": [Played(1, "Banana Peel", 2)]}, r"10. \*Bo\*'s **Banana Peel** made the difference."),
    ],
)
def test_a_fight_is_summed_up_with_its_monster_and_what_decided_it(changes, told):
    monster = next(iter(content_of(Backstab).monsters))
    line = backstab_summary(cast(Backstab), replace(fight(0, 2, [3], 9, 10), monster=monster, **changes))
    assert monster in line
    assert line.endswith(told)


def test_news_of_the_table_is_no_cause_unless_it_decides_the_game():
    narrator = SimpleNamespace(names=["Ada", "Bo"], tell=lambda _: [Passage("Wren hits.")], summary=lambda _: "")
    headlines = Headlines(narrator)
    headlines.read([Hosted(1), Missed(0), Struck(0, 0, 0, None, 12, 3), StoodIn([0], heir=1)])
    assert headlines.between(0, 3) == "Wren hits."
    first, last = headlines.between(0, 4).splitlines()
    assert first == "Wren hits."
    assert last.endswith("so **Bo** wins.")


def test_a_card_that_did_nothing_is_no_cause():
    line = backstab_summary(cast(Backstab), Found(0, "Pitfall", True, []))
    assert line == "🚪 **Ada** draws no monster, so the turn passes with no level won."


def test_a_heros_move_is_told_with_the_enemies_answer():
    log = [Struck(0, 0, 0, None, 12, 3), Onslaught([EnemyTurn(0, 0, 0, 9, 1, 5, 0), EnemyTurn(1, 0, 0, 9, 0, 2, 4)])]
    narrator = SimpleNamespace(
        tell=lambda _: [Passage("Wren hits.")],
        summary=lambda event: battle_summary(["Wren", "Tock"], event) if isinstance(event, Onslaught) else "",
    )
    headlines = Headlines(narrator)
    headlines.read(log)
    assert headlines.between(0, 1) == "Wren hits."
    assert headlines.between(0, 2) == "Wren hits.\n💀 The enemies deal **7** damage, and Tock falls."


def test_an_event_with_no_passage_of_its_own_can_still_be_summed_up():
    reward, fight = Taken(0, None), Began(1, (), [])
    narrator = SimpleNamespace(
        tell=lambda event: [Passage("Wren picks a nap.")] if event is reward else [],
        summary=lambda event: "The party meets a goose." if event is fight else "",
    )
    headlines = Headlines(narrator)
    headlines.read([reward, fight])
    assert headlines.between(0, 2) == "Wren picks a nap.\nThe party meets a goose."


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


@pytest.mark.parametrize(("used", "kept"), [(1000, True), (4090, False)])
def test_the_best_moment_gives_way_to_a_long_finale(used, kept):
    assert ("A great blow" in with_recap_button(Card("End", "y" * used), 1, "A great blow").text) == kept


def test_a_chart_shows_its_turning_points_whatever_the_names():
    lines = [Line(name, "Player", [1 / 6, 0.1, 0]) for name in ["山田太郎", "W" * 32, "🎲", "", "*a*", "Bo"]]
    assert draw_chances(lines, [Marker(0, 1), Marker(5, 2)]) != draw_chances(lines, [Marker(0, 1)])


def test_a_sure_win_is_called_the_end_only_if_it_lasts():
    points = [Point(nth, nth, nth, nth, (chance, 1 - chance)) for nth, chance in enumerate([0.6, 1, 0.3, 1])]
    timeline, headlines = Timeline(tuple(points)), SimpleNamespace(between=lambda *_: "")
    voice = SimpleNamespace(remark=lambda situations, *_, **__: situations[0])
    remarks = [[*_tell(1, one, timeline, ["Ada", "Bo"], headlines, voice)][-1] for one in timeline.turning_points()]
    assert remarks == ["🃏 *surged*", "🃏 *revived*", "🃏 *stolen*"]
