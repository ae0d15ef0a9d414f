"""The recap under a finale, and the finale without one."""

import re

import pytest

from cogs.watch import recaps
from cogs.watch.cards import chart_picture as chances


async def duel(world, hall, member):
    await member.slash(hall, "duel challenge")
    if "Start" in hall.board.labels:
        await member.press(hall.board, "Start")
    return await world.play_out(hall)


def broken(*_, **__):
    raise ValueError("broken on purpose")


async def test_a_finale_has_a_chart_turning_points_and_an_award(world, hall, ada):
    finale = await duel(world, hall, ada)
    assert [file.data[:4] for file in finale.files] == [b"\x89PNG"] * 2
    assert "Ada began at" in finale.files[1].alt
    recap = finale.embeds[-1]["description"]
    assert len(re.findall(r"\d+% → \d+%", recap)) == recap.count("🃏") == 3
    assert "Costliest turn" in recap
    assert recap.splitlines()[-1] == finale.embeds[0]["description"].splitlines()[0]
    assert "Next" in (await ada.press(finale, "Replay")).panel.labels


async def test_a_recap_does_not_pass_the_leader_off_as_a_winner(world, hall, ada, bo):
    await ada.slash(hall, "munchkin start", deck=("deck.txt", b"Dragon\n" * 5))
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    assert (await world.play_out(hall)).embeds[-1]["description"].endswith("Nobody won.")


@pytest.mark.parametrize(("name", "value"), [("recap_card", broken), ("MOST_WAITING", 0), ("PATIENCE_SECONDS", 0)])
async def test_a_finale_does_not_depend_on_its_recap(world, hall, ada, monkeypatch, name, value):
    monkeypatch.setattr(recaps, name, value)
    monkeypatch.setattr(recaps.log, "disabled", True)
    finale = await duel(world, hall, ada)
    assert "wins on turn" in finale.text
    assert "How it went" not in finale.text
    assert len(finale.files) == 1


async def test_a_chart_that_cannot_be_drawn_leaves_the_podium_and_the_words(world, hall, ada, monkeypatch):
    monkeypatch.setattr(chances, "draw_chances", broken)
    monkeypatch.setattr("bot.chat.transport.drawing.log.disabled", True)
    finale = await duel(world, hall, ada)
    assert len(finale.files) == 1
    assert "How it went" in finale.text
