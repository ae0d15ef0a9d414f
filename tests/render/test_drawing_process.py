from contextlib import closing

import pytest

from bot.language import speaking
from bot.render.cards import Drawing
from bot.render.drawing_process import DrawingProcess
from bot.render.pictures.finale import Placing

PODIUM = Drawing("bot.render.pictures.podium", "podium", ("", (Placing("Ada", "ada", ""),)))
PID = Drawing("os", "getpid", ())


@pytest.fixture
def drawer():
    with closing(DrawingProcess()) as drawer:
        yield drawer


def test_a_picture_is_drawn_in_the_callers_language(drawer):
    english = drawer.draw(PODIUM)
    with speaking("de"):
        assert drawer.draw(PODIUM) == PODIUM() != english


def test_an_error_is_reported_and_the_same_process_goes_on(drawer):
    before = drawer.draw(PID)
    with pytest.raises(ChildProcessError, match="A podium holds 1 to 6"):
        drawer.draw(Drawing(PODIUM.module, "podium", ("", ())))
    assert drawer.draw(PID) == before


def test_a_process_that_dies_loses_one_picture_and_is_replaced(drawer):
    before = drawer.draw(PID)
    with pytest.raises(ChildProcessError, match="ended early"):
        drawer.draw(Drawing("os", "_exit", (1,)))
    assert drawer.draw(PID) != before


def test_a_process_that_hangs_is_killed(drawer, monkeypatch):
    monkeypatch.setattr("bot.render.drawing_process.LONGEST_SECONDS", 0.05)
    with pytest.raises(ChildProcessError, match="ended early"):
        drawer.draw(Drawing("time", "sleep", (60,)))


def test_the_process_ends_when_its_input_closes(drawer):
    drawer.draw(PID)
    drawer._child.stdin.close()
    assert drawer._child.wait(10) == 0
