"""How large a bracket's lettering is once a phone has scaled the picture."""

import io

import pytest
from PIL import Image

from bot.render.pictures import bracket as painter
from bot.render.pictures import canvas
from cogs.competition.cards.pictures import round_picture
from tests.cogs.competition.test_hub_pictures import after
from tests.render.test_bracket import pictures

ROOM = 270
"""The side of the square that an embed leaves for its picture on a screen 390 px wide."""
SMALLEST_SHOWN = 10.5


@pytest.fixture
def smallest_shown(monkeypatch):
    """Return a function that draws a picture and measures its smallest lettering, in a phone's pixels."""
    sizes, fit = [], canvas.fit

    def noting(*given, **named):
        text, face = fit(*given, **named)
        sizes.append(face.size)
        return text, face

    def measure(picture):
        painter._drawn.cache_clear()
        canvas._lettering.cache_clear()
        image = Image.open(io.BytesIO(picture.draw()))
        return min(sizes) * ROOM / max(image.size)

    monkeypatch.setattr(canvas, "fit", noting)
    return measure


@pytest.mark.parametrize("entrants", [3, 4, 5, 10, 16, 17, 32, 33, 64])
def test_a_competitions_bracket_can_be_read(entrants, smallest_shown):
    assert smallest_shown(round_picture(*after(1, entrants, format="knockout"))) >= SMALLEST_SHOWN


@pytest.mark.parametrize(("per_bracket", "fought"), [(1, 0), (2, None), (4, 0), (16, 3), (64, None)])
def test_a_shows_bracket_can_be_read(per_bracket, fought, smallest_shown):
    assert smallest_shown(pictures(per_bracket, fought)[0]) >= SMALLEST_SHOWN
