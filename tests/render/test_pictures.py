import io

import pytest
from PIL import Image

from bot.render.pictures.canvas import fit, legible
from bot.render.pictures.finale import Placing
from bot.render.pictures.heraldry import COLOURS, METALS, blazon, coat_of_arms
from bot.render.pictures.podium import podium

NAMES = [f"Knight {number}" for number in range(256)]
AWKWARD_NAMES = ["W" * 32, "山田太郎", "محمد", "😀😀", "two\nlines\0", ""]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë Жанна", "Zoë Жанна"),
        ("𝓟𝓲𝓹", "Pip"),
        ("🔥 Pip 👩‍👩‍👧 Squeak ❤️", "🔥 Pip 👩‍👩‍👧 Squeak ❤️"),
        ("😀😀", "😀😀"),
        ("Pip \ue000🇫🇷", "Pip 🇫🇷"),
        ("two\nlines\0", "two lines"),
        ("x" + "\u0301" * 20, "x"),
        ("???", "???"),
    ],
)
def test_a_name_keeps_what_the_font_can_draw(name, shown):
    assert legible(name, "Seat 3") == shown


@pytest.mark.parametrize("name", ["山田太郎", "محمد_1", "山田太郎😀", "(山)", " ", ""])
def test_a_name_with_too_little_left_gives_way_to_the_fallback(name, monkeypatch):
    monkeypatch.setattr("bot.render.pictures.noto.family_of", lambda char: "")
    assert legible(name, "Seat 3") == "Seat 3"


def test_text_that_fits_is_left_alone():
    text, face = fit("Pip", 200, 36, 22)
    assert (text, face.size) == ("Pip", 36)


def test_text_shrinks_before_it_is_cut():
    text, face = fit("Captain Puddle", 200, 36, 22)
    assert text == "Captain Puddle"
    assert 22 < face.size < 36
    assert face.getlength(text) <= 200


def test_text_too_long_at_the_smallest_size_ends_in_an_ellipsis():
    text, face = fit("W" * 32, 200, 36, 22)
    assert text.endswith("W…")
    assert face.size == 22
    assert face.getlength(text) <= 200 < face.getlength("W" + text)


def test_a_name_always_bears_the_same_arms():
    original = coat_of_arms("Pip", 60).tobytes()
    coat_of_arms.cache_clear()
    assert coat_of_arms("Pip", 60).tobytes() == original


def test_a_full_bracket_bears_almost_no_arms_twice():
    assert len({coat_of_arms(name, 28).tobytes() for name in NAMES}) >= 250


def test_arms_pair_a_metal_with_a_colour():
    for arms in map(blazon, NAMES):
        tinctures = {arms.field, arms.contrast}
        assert tinctures & set(METALS.values())
        assert tinctures & set(COLOURS.values())


@pytest.mark.parametrize("height", [28, 65, 300])
def test_arms_are_a_smooth_edged_shield_on_a_clear_ground(height):
    arms = coat_of_arms("Pip", height)
    assert (arms.mode, arms.height) == ("RGBA", height)
    alpha = arms.getchannel("A")
    assert alpha.getpixel((0, height - 1)) == 0
    assert alpha.getpixel((arms.width // 2, height // 2)) == 255
    assert len(alpha.getcolors()) > 2


@pytest.mark.parametrize("count", range(1, 7))
def test_a_podium_is_a_small_palette_png_whatever_the_names(count):
    placings = [Placing(name, "Seat 1", "Level 10 Rogue", seat % 2 == 1) for seat, name in enumerate(AWKWARD_NAMES)]
    png = podium("Munchkin", placings[:count])
    image = Image.open(io.BytesIO(png))
    assert (image.format, image.mode) == ("PNG", "P")
    assert len(png) < 60_000


@pytest.mark.parametrize("change", [{"fallen": True}, {"caption": "Level 9"}, {"fallback": "Seat 9"}])
@pytest.mark.parametrize("place", [0, 5])
def test_a_podium_shows_each_detail_on_the_steps_and_beneath(place, change):
    placings = [Placing("\ue000", "Seat 1", "Level 1")] * 6
    before = podium("Munchkin", placings)
    placings[place] = placings[place]._replace(**change)
    assert podium("Munchkin", placings) != before


@pytest.mark.parametrize("count", [0, 7])
def test_a_podium_refuses_too_few_or_too_many(count):
    with pytest.raises(ValueError, match="1 to 6"):
        podium("Munchkin", [Placing("Pip", "Seat 1", "Level 1")] * count)
