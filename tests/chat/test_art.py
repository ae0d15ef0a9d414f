import base64
import io
import sys

import pytest
from PIL import Image

from bot.chat import art
from bot.chat.transport.art_urls import url_of
from bot.render.art.catalogue import PREFIX, catalogue

CARDS = catalogue()[:5]


def lose(world, cards):
    for card in cards:
        del world.emojis[card.name]


def shown():
    return [url_of(card.emoji) is not None for card in CARDS]


@pytest.fixture
def undrawn(monkeypatch):
    """Spare a test the child process."""

    async def drawn(cards):
        for card in cards:
            yield card, "data:image/png;base64,AAAA"

    monkeypatch.setattr(art, "drawn", drawn)


async def test_only_missing_cards_are_drawn_and_uploaded_and_only_once(world):
    lose(world, CARDS[:2])
    await world.restart()
    await world.restart()
    uploads = [call.body for call in world.calls_to("create_emoji")]
    assert [one["name"] for one in uploads] == [card.name for card in CARDS[:2]]
    pictures = [Image.open(io.BytesIO(base64.b64decode(one["image"].partition(",")[2]))) for one in uploads]
    assert {(one.format, one.size) for one in pictures} == {("PNG", (128, 128))}
    assert pictures[0].tobytes() != pictures[1].tobytes()
    assert url_of(CARDS[0].emoji) == f"https://cdn.discordapp.com/emojis/{world.emojis[CARDS[0].name]}.png"


async def test_cards_that_are_always_refused_do_not_block_the_rest(world, undrawn):
    lose(world, CARDS)
    world.fail("create_emoji", 400, times=None, text="|".join(card.name for card in CARDS[:3]))
    await world.restart()
    await world.advance(3600)
    assert shown() == [False, False, False, True, True]
    assert len(world.calls_to("create_emoji")) < 50


async def test_a_long_rate_limit_is_waited_out(world, undrawn):
    lose(world, CARDS)
    world.fail("create_emoji", 429, retry_after=2000)
    await world.restart()
    await world.advance(1999)
    assert len(world.calls_to("create_emoji")) == 1
    await world.advance(2)
    assert all(shown())


async def test_an_upload_whose_answer_was_lost_is_found_not_repeated(world, undrawn):
    lose(world, CARDS[:1])
    world.fail("create_emoji", 503, after=True)
    await world.restart()
    await world.advance(60)
    assert all(shown())
    assert len(world.calls_to("create_emoji")) == 1


async def test_a_hung_upload_holds_up_neither_a_game_nor_a_stop(world, hall, ada, undrawn):
    lose(world, CARDS)
    held = world.hold("create_emoji")
    await world.restart()
    await held.reached()
    await ada.slash(hall, "munchkin start")
    assert hall.board
    world.patience = 3
    await world.stop()
    assert not any(shown())


async def test_another_process_only_looks_cards_up(world):
    stocked = dict(world.emojis)
    lose(world, CARDS)
    world.shards = 2
    await world.restart(shard_count=2, shard_ids=(1,))
    assert not any(shown())
    world.emojis = stocked
    await world.advance(60)
    assert all(shown())
    assert not world.calls_to("create_emoji")


async def test_only_outdated_cards_are_deleted_and_only_to_make_room(world, undrawn):
    lose(world, CARDS[:1])
    world.emojis |= {"mascot": "1", f"{PREFIX}older": "2", f"{PREFIX}old": "3"}
    world.emojis |= {f"other{nth}": str(10 + nth) for nth in range(art.MOST_EMOJI - len(world.emojis))}
    before = set(world.emojis)
    await world.restart()
    assert before - set(world.emojis) == {f"{PREFIX}older"}
    assert all(shown())


async def test_drawing_that_fails_is_logged_and_tried_again(world, monkeypatch, caplog):
    lose(world, CARDS[:1])
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONHOME", sys.executable)
        await world.restart()
    assert "the child process ended early" in caplog.text
    await world.advance(60)
    assert all(shown())


@pytest.mark.parametrize(
    ("emoji", "url"),
    [
        ("<:our_ogre:123>", "https://cdn.discordapp.com/emojis/123.webp"),
        ("<a:dance:45>", "https://cdn.discordapp.com/emojis/45.webp"),
        ("<:ogre:12/../3>", None),
        ("", None),
    ],
)
def test_a_servers_own_emoji_has_its_own_address(emoji, url):
    assert url_of(emoji) == url
