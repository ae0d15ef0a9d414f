"""The shape that every board and lobby shares: a log, then a table that fits a phone."""

import re

import pytest
from msgspec.structs import replace

from bot.chat.transport import payloads
from bot.games.registry import find_mode, listed_modes
from bot.render import boards
from bot.render.cards import Card, Field
from bot.render.lobby import players_card
from bot.render.look import Panel, Passage
from bot.render.markdown import MOST_PIECES, pieces
from bot.render.story import Story, narrator_of
from bot.render.text import bar, plain, short_names, width_of
from bot.sessions import lobby
from bot.sessions.competition import Competition
from bot.sessions.opening import open_lobby, usual_opening
from bot.sessions.session import Person
from bot.sessions.waiting import Wait
from tests.harness.limits import problems
from tests.phone import SCREEN, height

PEOPLE = [Person(10**17 + nth, f"{'W' * 29}{nth:03}") for nth in range(256)]


def opened(mode, seats, **opening):
    session = open_lobby(usual_opening(mode)._replace(**opening), 1, 2, PEOPLE[0], 0, 60)
    for person in PEOPLE[1:seats]:
        lobby.join(session, person, lobby.Entry())
    return session


def fitting_lobby(session):
    message = payloads.message(boards.lobby_card(session, 0, nameless=False))
    assert problems(message) == []
    assert height(message) <= SCREEN, message
    return message["embeds"][0]["description"]


@pytest.mark.parametrize(
    "mode", [one for one in listed_modes() if not one.seating.watched], ids=lambda one: one.__module__
)
@pytest.mark.parametrize("invited", [0, 1, 3, 5])
def test_every_lobby_fits_a_phone_as_it_fills(mode, invited):
    session = opened(mode, 1, invited=PEOPLE[1 : 1 + invited])
    most = min(session.seating.limits()[1], 10)
    if session.seating.bots and most > 1 + invited:
        lobby.add_bot(session, PEOPLE[0])
    for person in PEOPLE[1 : most - len(session.picks) + 1]:
        fitting_lobby(session)
        lobby.join(session, person, lobby.Entry())
    assert f"Players · {most} of" in fitting_lobby(session)


@pytest.mark.parametrize("competition", [None, Competition(0)])
def test_a_crowded_lobby_names_its_newest_and_lists_a_members_own_seat_first(competition):
    session = opened(find_mode("tournament"), 256, competition=competition)
    assert re.search(r"…55 and \d+ more", fitting_lobby(session))
    assert PEOPLE[200].name in players_card(session, PEOPLE[200].id).text.split("\n")[0]


def test_short_names_fit_and_stay_distinct():
    names = ["Ann", "W" * 32, "W" * 31 + "x", "W" * 20 + "y" + "W" * 11, "🐉" * 32, "*" * 32]
    short = short_names(names, 90)
    assert short[0] == "Ann"
    assert len(set(short)) == len(names)
    assert all(width_of(plain(one)) <= 90 for one in short)


@pytest.mark.parametrize(("hp", "cells"), [(-3, 0), (0, 0), (1, 1), (14, 2), (23, 4), (29, 5), (40, 5)])
def test_a_gauge_shows_the_nearest_cell_and_is_empty_only_at_zero(hp, cells):
    assert bar(hp, 29, 5) == "▰" * cells + "▱" * (5 - cells)


@pytest.fixture
def board(monkeypatch):
    """Give the embeds of a board whose narrator offers this panel, in this kind of wait."""
    session = opened(find_mode("munchkin"), 2)
    lobby.begin(session)
    story = Story(narrator_of(session.game, session.names()), "Title")

    def embeds(panel, kind="turn", log=()):
        monkeypatch.setattr(story.narrator, "board", lambda _: panel)
        story.chapters[0].lines = [*log]
        card = boards.board_card(session, session.game, story, Wait(kind, 1), 77, revealing=False)
        assert "<t:" not in card.content
        return payloads.message(card)["embeds"]

    return embeds


@pytest.mark.parametrize("kind", ["turn", "window", "press", "paused", "deserted"])
def test_the_clock_is_in_the_tables_last_line(board, kind):
    log, table = board(Panel(text="### Now", footer="Round 2"), kind, ["Earlier."])
    assert (log["title"], log["description"]) == ("Title", "Earlier.")
    assert re.fullmatch(r"### Now\n-# Round 2 · [a-z, ]+ <t:77:R>", table["description"])


def test_an_empty_log_has_no_embed_and_a_beat_no_clock(board):
    assert [one["description"] for one in board(Panel(text="### Now"), "beat")] == ["### Now"]


def test_a_panel_of_fields_keeps_its_footer_and_gains_a_clock(board):
    (table,) = board(Panel(fields=[Field("Score", "3")], footer="a_b_c"))
    assert [one["value"] for one in table["fields"]] == ["3", "turn ends <t:77:R>"]
    assert table["footer"] == {"text": "a_b_c"}


def test_a_chapter_ends_before_a_client_would_cut_it_off(monkeypatch):
    session = opened(find_mode("munchkin"), 2)
    lobby.begin(session)
    story = Story(narrator_of(session.game, session.names()), "Title")
    monkeypatch.setattr("bot.render.story.passages", lambda *_: [Passage(r"**a** `1` *b* \*")] * 40)
    story.advance([None], paced=False)
    assert [len(one.lines) for one in story.chapters] == [32, 8]


def test_a_text_with_too_much_markdown_loses_styling_and_no_words():
    card = Card(text="\n".join([r"**a\_b** `1_2`"] * 60))
    shown = payloads.message(card)["embeds"][0]["description"]
    assert pieces(shown) == MOST_PIECES
    assert plain(shown) == plain(card.text)
    assert payloads.message(replace(card, text="**a**"))["embeds"][0]["description"] == "**a**"


async def test_a_follow_shows_the_table_without_controls(world, hall, ada):
    stands = world.channel("stands")
    await ada.slash(hall, "duel start", turns="manual")
    await ada.press(hall.board, "Next turn")
    await world.advance(5)
    await ada.slash(stands, "game follow", channel=hall)
    await world.advance(10)
    assert stands.messages[-1].embeds == hall.board.embeds
    assert not stands.messages[-1].controls


async def test_an_onlooker_opens_details_after_a_restart(world, hall, ada, bo):
    await ada.slash(hall, "battle start")
    await ada.press(hall.board, "Start")
    await world.advance(20)
    before = (await bo.press(hall.board, "Details")).private
    await world.restart()
    assert "🔎" in before
    assert (await bo.press(hall.board, "Details")).private == before
