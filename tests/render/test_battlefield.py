import io

import pytest
from PIL import Image, ImageChops

from bot.render.battle.battlefield import Figure, battlefield

HERO = Figure("Ada", "Hero 1", "Knight", 20, 30)
ENEMY = Figure("Goblin", "Enemy 1", "", 8, 12)


def opened(heroes, enemies):
    return Image.open(io.BytesIO(battlefield(heroes, enemies)))


def test_the_picture_is_a_png_that_grows_only_with_its_rows():
    pictures = [opened([HERO] * h, [ENEMY] * e) for h, e in ((1, 1), (1, 6), (4, 3), (4, 8))]
    assert {(picture.format, picture.width) for picture in pictures} == {("PNG", 720)}
    duel, six, party, full = (picture.height for picture in pictures)
    assert duel < six < party == full < 450


@pytest.mark.parametrize(("heroes", "enemies"), [(0, 1), (1, 0), (5, 1), (1, 9)])
def test_an_empty_or_overfull_side_is_refused(heroes, enemies):
    with pytest.raises(ValueError, match="A battlefield holds"):
        battlefield([HERO] * heroes, [ENEMY] * enemies)


def test_each_effect_has_its_own_mark():
    effects = [(), ("burning",), ("poisoned",), ("paralysed",), ("burning", "poisoned", "paralysed")]
    assert len({battlefield([HERO], [ENEMY._replace(effects=each)]) for each in effects}) == len(effects)


def test_the_fallen_show_neither_effects_nor_negative_hit_points():
    overkilled = ENEMY._replace(hp=-5, effects=("burning",))
    assert battlefield([HERO], [overkilled]) == battlefield([HERO], [ENEMY._replace(hp=0)])


def test_a_name_the_font_lacks_gives_way_to_its_fallback():
    hero = HERO._replace(name="\ue000\ue001")
    assert battlefield([hero], [ENEMY]) != battlefield([hero._replace(fallback="Other")], [ENEMY])


def test_a_long_name_and_an_overfull_bar_stay_on_their_own_side():
    wide = HERO._replace(name="W" * 32, caption="W" * 32, hp=999)
    plain, crowded = (opened([hero], [ENEMY]).convert("L").crop((360, 0, 720, 150)) for hero in (HERO, wide))
    # The palette may shift a little between pictures.
    assert ImageChops.difference(plain, crowded).getextrema()[1] < 48
