"""A finale, and the recap behind its button."""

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


async def test_a_finale_has_one_picture_and_one_moment_and_needs_no_chances(world, hall, ada, monkeypatch):
    monkeypatch.setattr("bot.sessions.chances.timelines.Timelines.of", broken)
    finale = await duel(world, hall, ada)
    assert len(finale.files) == len(finale.embeds) == 1
    assert len(re.findall("Best read|Costliest turn", finale.text)) == 1
    assert finale.labels[:3] == ["Rematch", "Replay", "Recap"]


async def test_a_recap_has_a_chart_turning_points_and_awards_even_after_a_restart(world, hall, ada, bo):
    finale = await duel(world, hall, ada)
    await world.restart()
    recap = (await bo.press(finale, "Recap")).messages[-1]
    assert "Ada began at" in recap.files[0].alt
    assert len(re.findall(r"\d+% → \d+%", recap.text)) == recap.text.count("🃏") == 3
    assert "Costliest turn" in recap.text


async def test_a_finale_does_not_depend_on_its_best_moment(world, hall, ada, monkeypatch):
    monkeypatch.setattr(recaps, "best_moment", broken)
    monkeypatch.setattr(recaps.log, "disabled", True)
    assert "wins on turn" in (await duel(world, hall, ada)).text


@pytest.mark.pictures
async def test_a_chart_that_cannot_be_drawn_leaves_the_words(world, hall, ada, monkeypatch):
    monkeypatch.setattr(chances, "draw_chances", broken)
    monkeypatch.setattr("bot.chat.transport.drawing.log.disabled", True)
    assert "How it went" in (await ada.press(await duel(world, hall, ada), "Recap")).private


async def test_a_following_channel_has_the_recap_too(world, hall, ada, bo):
    gallery = world.channel()
    await world.moderator().slash(gallery, "game follow", channel=hall)
    await duel(world, hall, ada)
    await world.advance(30)
    assert "How it went" in (await bo.press(gallery.messages[-1], "Recap")).private
