"""Private panels speak their reader's language, whatever the table's is."""

import random

import pytest

from tests.languages.test_pseudo_language import GAMES, escaped, is_english

PANELS = ("Rules", "Details", "My hand", "Watch", "Recap", "Replay", "Album", "Quests", "Wear it", "Set up")


@pytest.mark.parametrize(("command", "options"), GAMES[:5])
async def test_a_member_reads_an_english_table_in_their_own_language(pseudo_language, world, command, options):
    hall = world.channel("зал")
    ada = world.member("Ада")
    bo = world.member("Бо")
    ada.locale = pseudo_language
    found = set()

    async def open_panels(message):
        for label in PANELS:
            if label in message.labels and (panel := (await ada.press(message, label)).panel):
                found.update(f"{label}: {line}" for line in escaped(panel))

    await ada.slash(hall, command, **options)
    await open_panels(hall.board)
    for member, label in [(bo, "Join"), (ada, "Start")]:
        if label in hall.board.labels:
            await member.press(hall.board, label)
    board = hall.board
    await open_panels(board)
    assert await world.play_out(hall, random.Random(0))
    await open_panels(hall.messages[-1])
    found |= escaped((await ada.slash(hall, "game replay")).panel)
    (log,) = (await ada.slash(hall, "game log")).files
    (english_log,) = (await bo.slash(hall, "game log")).files
    found |= {line for line in log.text.splitlines() if is_english(line)}

    assert not found, "\n".join(sorted(found))
    for text in [english_log.text, *(message.text for message in hall.messages)]:
        assert "й" not in text
