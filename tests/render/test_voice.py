"""The Jester's choice of lines over several games."""

import pytest

from bot.content.line_history import FORGOTTEN, Cursor, LineHistory, checksum, unpacked
from bot.games.registry import listed_modes
from bot.games.tournament.classic import Classic as Tournament
from bot.games.tournament.entry import Options
from bot.render.repertoire import REST
from bot.render.story import narrator_of
from bot.render.voice import Voice
from bot.sessions.notes import Paced
from cogs.jester import cursors as remembering
from tests.load.repeats import measure, played


def evening(lines, games, speak, cursor=None):
    """Give what `speak` has him say in each of a server's games, and the cursor afterwards."""
    cursor, said = cursor or Cursor(), []
    for _ in range(games):
        cursor = cursor.next_game()
        voice = Voice(lines, "seed", heard=LineHistory("server", cursor.games, cursor.ages))
        said.append(speak(voice))
        cursor = cursor.after(line for _, line in voice.take_said())
    return said, cursor


def test_a_minor_remark_waits_for_a_rested_line_and_a_key_one_takes_the_oldest():
    lines = {"won": ["a", "b"]}
    minor, _ = evening(lines, REST + 1, lambda voice: voice.remark(["won"], {}))
    key, _ = evening(lines, 4, lambda voice: voice.remark(["won"], {}, key=True))
    assert minor[2:] == [None] * (REST - 2) + [minor[0]]
    assert key == minor[:2] * 2


def test_a_frequent_situations_lines_are_spread_over_games():
    lines = {"hit": [str(nth) for nth in range(4 * REST)]}
    said, _ = evening(lines, REST, lambda voice: [*filter(None, (voice.remark(["hit"], {}) for _ in range(30)))])
    assert [len(game) for game in said] == [4] * REST
    assert sorted(line for game in said for line in game) == sorted(lines["hit"])


def test_a_new_general_line_comes_before_an_old_particular_one():
    said, _ = evening({"rare": ["a"], "any": ["b"]}, REST + 1, lambda voice: voice.remark(["rare", "any"], {}))
    assert (said[:2], said[-1]) == (["a", "b"], "a")


def test_lines_added_anywhere_in_the_data_are_the_next_to_be_said():
    _, cursor = evening({"won": ["a", "b", "c"]}, 3, lambda voice: voice.say(["won"], {}))
    said, _ = evening({"won": ["x", "c", "y", "a", "b"]}, 2, lambda voice: voice.say(["won"], {}), cursor)
    assert sorted(said) == ["x", "y"]


def test_a_line_that_is_never_said_again_leaves_the_cursor():
    cursor = Cursor().after(["gone"])
    for _ in range(FORGOTTEN - 1):
        cursor = cursor.next_game()
    assert unpacked(cursor.ages) == {checksum("gone"): FORGOTTEN - 1}
    assert cursor.next_game().ages == b""


@pytest.mark.parametrize("mode", [mode for mode in listed_modes() if mode.game == "munchkin"])
def test_remarks_that_the_instant_pace_skips_are_not_spent(mode):
    game = played(mode, "seed", 4, mode.types.options())
    log, names = game.drain(), ["A", "B", "C", "D"]
    live, instant = (remembering.remarks(narrator_of(game, names), one) for one in (log, [Paced("instant"), *log]))
    assert set() < set(instant) < set(live)


def test_at_most_a_tenth_of_a_fifth_tournament_has_been_heard():
    assert measure(Tournament, 2, options=Options(4)).share <= 0.1


def test_under_a_quarter_of_the_jokes_in_a_fifth_show_of_32_have_been_heard():
    assert measure(Tournament, 2, seats=16, options=Options(8)).share < 0.25
