"""A game's chances prompt by prompt, and its turning points."""

import pytest

from bot.content.chances import chances_of
from bot.content.shipped import content_of, stock_options
from bot.games.autoplay import deal
from bot.games.battle.chances.roll_outs import LAST_TURN, RollOuts
from bot.games.registry import find_mode
from bot.games.timeline import Point, Timeline, Tracer
from bot.sessions.notes import Missed


def dealt(ruleset):
    mode = find_mode(*ruleset.split())
    return deal(mode, "timeline", content_of(mode), stock_options(mode))


def followed(tracer, moves, log, number):
    list(tracer.follow(moves, log, number))
    return tracer.timeline(number)


def played(ruleset):
    """Give a bot game's moves, its log with a note before every move, and its points as they were during play."""
    game, moves, log, points = dealt(ruleset), [], [], []
    place = 0
    while True:
        if events := game.drain():
            log += events
            place = len(log)
        if not points or points[-1].number != game.number:
            points.append(Point(game.number, game.turn_number(), len(moves), place, tuple(chances_of(game))))
        if (prompt := game.prompt()) is None:
            return moves, log, points
        if prompt.seats:
            log.append(Missed(prompt.seats[0]))
            moves.append((prompt.seats[0], game.bot_move(prompt.seats[0])))
            game.play(*moves[-1])
        else:
            game.step()


@pytest.mark.parametrize("ruleset", ["munchkin classic", "munchkin backstab", "battle classic", "battle gauntlet"])
def test_a_replay_gives_the_points_that_the_game_had_and_ends_on_its_result(ruleset):
    moves, log, points = played(ruleset)
    timeline = followed(Tracer(dealt(ruleset), chances_of), moves, log, points[-1].number)
    assert list(timeline.points) == points
    assert set(timeline.latest.chances) == {0, 1}


def test_following_bit_by_bit_asks_for_the_chances_once_a_prompt():
    moves, log, points = played("munchkin backstab")
    asked = []
    tracer = Tracer(dealt("munchkin backstab"), lambda game: asked.append(game.number) or chances_of(game))
    for nth in (0, 0, 7, 8, 8, 20):
        point = points[nth]
        timeline = followed(tracer, moves[: point.moves], log[: point.place], point.number)
        assert list(timeline.points) == points[: nth + 1]
    assert asked == [point.number for point in points[:21]]


@pytest.mark.parametrize("moves", [[], [(0, "no such move")]])
def test_moves_that_do_not_lead_to_the_prompt_give_no_timeline(moves):
    assert followed(Tracer(dealt("battle classic"), chances_of), moves, [], 9) is None


def timeline_of(*steps):
    points = (Point(nth, turn, nth, place, (one, 1 - one)) for nth, (turn, place, one) in enumerate(steps))
    return Timeline(tuple(points))


def test_turning_points_are_the_largest_told_swings_of_different_turns_in_order():
    timeline = timeline_of(
        (1, 0, 0.5), (2, 1, 0.6), (2, 2, 0.2), (3, 3, 0.55), (4, 3, 0.05), (5, 4, 0.1), (6, 5, 0.3)
    )  # fmt: skip
    found = [(one.index, one.side, round(one.change, 2)) for one in timeline.turning_points()]
    assert found == [(2, 1, 0.4), (5, 1, 0.45), (6, 0, 0.2)]  # The silent fall to 5% goes with the step after it.


def test_a_timeline_is_cut_at_a_place_in_the_log_but_keeps_its_start():
    timeline = timeline_of((1, 2, 0.5), (2, 4, 0.6), (3, 4, 0.7), (4, 6, 0.8))
    assert [len(timeline.until(place).points) for place in (0, 3, 4, 5, 9)] == [1, 1, 3, 3, 4]


def test_a_fight_that_drags_on_gets_no_more_roll_outs(monkeypatch):
    game, steps, step = dealt("battle classic"), [], RollOuts.step
    monkeypatch.setattr(RollOuts, "step", lambda *given: steps.append(step(*given)))
    fight = game.view(None).fight
    fight.turns = LAST_TURN + 1
    assert 0 < chances_of(game)[0] < 1
    assert not steps
    fight.turns = LAST_TURN
    chances_of(game)
    assert steps
