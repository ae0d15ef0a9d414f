"""Whole games of Backstab in which every card has a server's name and face, at their longest."""

import random

import pytest

from bot.chat.transport import payloads
from bot.games.munchkin.backstab.rules import Backstab
from bot.render import boards
from bot.render.look import look_of
from bot.render.own_cards import OwnCards
from bot.render.story import Story, narrator_at
from bot.sessions import lobby
from bot.sessions.waiting import waiting
from cogs.munchkin.settings import usual_faces
from tests.games.test_every_game import fullest_session, random_play
from tests.harness.limits import problems
from tests.phone import SCREEN, height

FACE = f"<a:{'w' * 32}:{'9' * 19}>"


@pytest.mark.parametrize(("seed", "name"), [(0, "😀" * 32), (1, "*" * 32)], ids=["emoji", "markdown"])
def test_every_message_fits_and_none_has_a_usual_name(seed, name):
    session, usual = fullest_session(Backstab, seed), usual_faces()
    session.attached.put(OwnCards(dict.fromkeys(usual, name), dict.fromkeys(usual, FACE)))
    lobby.begin(session)
    game = session.game
    story = Story(narrator_at(session, game), "Title")

    def assert_sound(card):
        payload = payloads.message(card)
        written = str(payload)
        assert problems(payload) == []
        assert not card.table or height(payload) <= SCREEN, card.table.text
        assert [one for one in usual if one in written] == []

    for page in look_of(Backstab).more_rules(session.content, session.options, session.attached[OwnCards]):
        assert_sound(page)
        assert " more" not in page.text[-8:]
    for nth, _ in enumerate(random_play(game, random.Random(seed))):
        session.note(*game.drain())
        story.advance(session.log, paced=False)
        wait = waiting(session, 1)
        assert_sound(boards.board_card(session, game, story, wait, 0, revealing=False))
        if nth % 10 == 0:
            assert_sound(boards.private_card(session, game, nth // 10 % len(game.picks), ""))
            assert_sound(boards.details_card(session, story, boards.scene_of(session, game, wait, 0, revealing=False)))
    session.note(*game.drain())
    story.advance(session.log, paced=False)
    for chapter in story.chapters:
        assert_sound(boards.final_card(session, chapter))
    assert FACE in "".join(story.chapters[0].lines)
