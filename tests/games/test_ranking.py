"""The rule for ties."""

from bot.games.ranking import shared_places


def test_equals_share_a_place_and_the_next_is_skipped():
    assert shared_places([393, 393, 192, 192, 192, 0]) == [1, 1, 3, 3, 3, 6]
