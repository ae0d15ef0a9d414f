import pytest
from PIL import Image

from bot.render.pictures import noto
from bot.render.pictures.canvas import legible, write

NAMES = ["Ken太郎", "김민준", "محمد علي", "דוד", "สมศักดิ์", "प्रिया"]


def drawn(text):
    image = Image.new("RGB", (300, 60))
    write(image, (0, 40), text, width=300, size=30, anchor="ls")
    return image


def need_fonts(text):
    if not noto.family_of(text[-1]):
        pytest.skip("The system has no Noto font for this script.")


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_any_script_is_drawn_whole(name):
    need_fonts(name)
    assert legible(name, "ken") == name
    assert drawn(name) != drawn(name[:-1])


@pytest.mark.parametrize("name", NAMES)
def test_without_the_fonts_the_username_is_drawn(name, monkeypatch):
    monkeypatch.setattr(noto, "family_of", lambda char: "")
    assert legible(name, "ken") == "ken"


def test_the_first_hebrew_word_is_on_the_right():
    need_fonts("דוד")
    last = drawn("לוי")
    assert drawn("דוד לוי").crop(last.getbbox()) == last.crop(last.getbbox())


def test_marks_do_not_pile_up():
    need_fonts("ก")
    assert legible("ก" + "\u0e49" * 20, "ken") == "ก" + "\u0e49" * 3
