from contextlib import closing

import pytest

from bot.child_process import ChildProcess
from bot.language import speaking
from bot.render.cards import Drawing
from bot.render.pictures.finale import Placing

PODIUM = Drawing("bot.render.pictures.podium", "podium", ("", (Placing("Ada", "ada", ""),)))
PID = Drawing("os", "getpid", ())


@pytest.fixture
def process():
    with closing(ChildProcess()) as process:
        yield process


def test_a_picture_is_drawn_in_the_callers_language(process):
    english = process.call(PODIUM)
    with speaking("de"):
        assert process.call(PODIUM) == PODIUM() != english


def test_an_error_is_reported_and_the_same_process_goes_on(process):
    before = process.call(PID)
    with pytest.raises(ChildProcessError, match="A podium holds 1 to 6"):
        process.call(Drawing(PODIUM.module, "podium", ("", ())))
    assert process.call(PID) == before


def test_a_process_that_dies_loses_one_picture_and_is_replaced(process):
    before = process.call(PID)
    with pytest.raises(ChildProcessError, match="ended early"):
        process.call(Drawing("os", "_exit", (1,)))
    assert process.call(PID) != before


def test_a_process_that_hangs_is_killed():
    with pytest.raises(ChildProcessError, match="ended early"):
        ChildProcess(longest_seconds=0.05).call(Drawing("time", "sleep", (60,)))


def test_the_process_ends_when_its_input_closes(process):
    process.call(PID)
    process._child.stdin.close()
    assert process._child.wait(10) == 0
