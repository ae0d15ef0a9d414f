"""The fullest boards fit a phone in every language."""

import random

import pytest

from bot.chat.languages import SERVER
from bot.language import languages, speaking, tr
from tests.phone import SCREEN, height
from tests.sampling import sample

TABLES = [("munchkin start", "backstab", 6), ("battle start", "gauntlet", 1)]


@pytest.mark.sampling
@pytest.mark.parametrize(("command", "rules", "seats"), TABLES)
@pytest.mark.parametrize("code", languages()[1:])
async def test_a_board_fits_a_phone(world, monkeypatch, code, command, rules, seats):
    monkeypatch.setattr("secrets.token_hex", lambda _: "seed")
    hall = world.channel()
    hall.guild.locale = code
    await world.bot.house.languages.choose(hall.guild.id, SERVER, code)
    host, *guests = (world.member(f"Bartholomew {nth}") for nth in range(seats))
    await host.slash(hall, command, rules=rules)
    with speaking(code):
        join, start = tr("Join"), tr("Start")
    for guest in guests:
        await guest.press(hall.board, join)
    await host.press(hall.board, start)
    boards = []

    def seen_enough():
        if not hall.finale:
            boards.append((height({"embeds": hall.board.embeds, "components": hall.board.components}), hall.board.text))
        return hall.finale or len(boards) >= sample(25, 2000)

    await world.play_out(hall, random.Random(0), until=seen_enough)
    tallest, text = max(boards)
    assert tallest <= SCREEN, text
