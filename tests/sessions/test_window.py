"""How long rivals have to answer."""

import pytest

from bot.sessions.waiting import window_seconds


@pytest.mark.parametrize(("turn", "window"), [(10, 10), (30, 20), (60, 20), (180, 60), (600, 200), (601, 601)])
def test_a_window_follows_the_length_of_a_turn(turn, window):
    assert window_seconds(turn, 20) == window
