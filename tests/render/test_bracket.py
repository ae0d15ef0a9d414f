import io
import subprocess
import sys
from functools import cache

import pytest
from PIL import Image

from bot.content.shipped import content_of
from bot.games.tournament.classic import Classic
from bot.games.tournament.entry import Options
from bot.games.tournament.fighters import Fighter
from bot.render.look import Cast
from bot.render.pictures import bracket as painter
from bot.render.pictures.bracket import Contender, bracket
from bot.render.tournament.bracket import bracket_pictures

CONTENT = content_of(Classic)
NAMES = ["W" * 32, "山田太郎"]
PICKS = [Fighter("Halberd", 9, 9, 7, "long"), Fighter("Hand-and-a-half sword", 5, 5, 5, "wild")]
SIZES = [1, 2, 4, 8, 16, 32, 64]


@cache
def played(size):
    game = Classic("seed", CONTENT, Options(size), PICKS)
    while game.prompt():
        game.step()
    return game


def pictures(size, fought=None, whole=True):
    game = played(size)
    cast = Cast(CONTENT, game.options, PICKS, NAMES, None, None)
    return bracket_pictures(cast, game.draw, game.state.winners[:fought], whole)


@pytest.fixture
def inputs(monkeypatch):
    """Make drawing a picture give its title, field, brackets and honour."""
    monkeypatch.setattr(painter, "bracket", lambda *given: given)


@pytest.mark.parametrize("size", SIZES)
def test_the_whole_draw_shows_everyone_once_in_their_own_bracket(size, inputs):
    shown = []
    for _, field, brackets, *_ in (picture.draw() for picture in pictures(size, 0)):
        for place, one in enumerate(field):
            shown.append((one.name, one.caption, one.member, brackets[place * len(brackets) // len(field)][0]))
    assert shown == [
        (one.name(CONTENT, NAMES), one.fighter.weapon, one.seat is not None, one.fighter.bracket)
        for one in played(size).draw.entrants
    ]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("fought", [0, 3, None])
def test_there_are_at_most_nine_pictures_with_distinct_names_and_short_alt_text(size, fought):
    made = pictures(size, fought)
    assert 1 <= len({one.name for one in made}) == len(made) <= 9
    assert all(one.name.isascii() and one.name.endswith(".png") and 0 < len(one.alt) < 1000 for one in made)


@pytest.mark.parametrize("size", SIZES)
def test_the_last_picture_names_the_champion(size, inputs):
    champion, last = played(size).result(NAMES)["champion"], pictures(size)[-1]
    field = last.draw()[1]
    assert f"Champion: {champion} (" in last.alt
    assert [one.name for one in field if 2**one.wins == len(field)] == [champion]


@pytest.mark.parametrize("size", SIZES)
def test_the_overview_is_one_picture_of_the_last_16_at_most(size, inputs):
    (picture,) = pictures(size, -3, whole=False)
    field = picture.draw()[1]
    assert len(field) == min(4 * size, 16)
    assert sum(one.wins for one in field) == len(field) - 4


def test_a_draw_too_large_for_a_chat_gets_only_the_overview():
    assert [one.alt.split(",")[0] for one in pictures(128)] == ["The last 16"]


def test_alt_text_says_who_is_in_and_who_is_out():
    game = played(1)
    loser = game.draw.entrants[1 - game.state.winners[0]].name(CONTENT, NAMES)
    still_in, out = pictures(1, 1)[0].alt.split(" Out: ")
    assert out == f"{loser}."
    assert loser not in still_in


def test_a_picture_drawn_later_gives_no_later_result_away():
    game, winners = played(1), []
    (early,) = bracket_pictures(Cast(CONTENT, game.options, PICKS, NAMES, None, None), game.draw, winners, True)
    winners += game.state.winners
    assert early.draw() == pictures(1, 0)[0].draw() != pictures(1)[0].draw()


def test_a_later_picture_has_another_file_name():
    assert pictures(4, 0)[0].name != pictures(4, 1)[0].name


@pytest.mark.parametrize(
    ("size", "fought", "whole"),
    [(1, 0, True), (2, 5, True), (4, None, True), (8, None, True), (64, 0, True), (64, None, True), (64, 0, False)],
)
def test_a_picture_is_small_and_no_taller_than_a_phone_shows_it(size, fought, whole):
    data = pictures(size, fought, whole)[0].draw()
    image = Image.open(io.BytesIO(data))
    assert len(data) < 80_000
    assert image.height <= image.width


def test_a_members_fighter_a_weapon_and_a_win_each_show_without_colour():
    def grey(first):
        field = [first, *(Contender(name, "", "Lance") for name in "BCD")]
        return Image.open(io.BytesIO(bracket("Title", field, (), "Champion"))).convert("L").tobytes()

    plain = Contender("A", "", "Lance")
    changed = [plain._replace(member=True), plain._replace(caption="Staff"), plain._replace(wins=1)]
    assert len({grey(one) for one in (plain, *changed)}) == 4


def test_a_field_that_is_no_tree_is_refused():
    with pytest.raises(ValueError, match="not 3"):
        bracket("Title", [None] * 3, (), "Champion")


def test_pillow_is_not_loaded_until_a_picture_is_drawn():
    code = "import sys, bot.render.tournament.bracket; print('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "False\n"
