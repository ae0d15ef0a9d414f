"""Watch: where it is offered, what the card says, and how it keeps up."""

import re

import pytest

from bot.content.chances import chances_of
from bot.render.text import per_cent
from cogs.watch import open_cards
from cogs.watch.open_cards import OpenCards
from tests.chat.munchkin_table import gather
from tests.phone import SCREEN, height


def session_in(world, channel):
    return world.bot.house.tables.here(channel.id).session


async def play_to(world, channel, number):
    await world.play_out(channel, until=lambda: session_in(world, channel).number >= number)


def figures(card):
    return {name: figure for figure, name in re.findall(r"\*\*(\d+%)\*\* (\w+)", card.text)}


def true_figures(world, channel):
    session = session_in(world, channel)
    return dict(zip(session.names(), map(per_cent, chances_of(session.game)), strict=True))


@pytest.fixture
async def game(world, hall, ada, bo):
    await gather(hall, ada, bo, rules="classic")
    await ada.press(hall.board, "Start")
    await play_to(world, hall, 6)


async def test_the_card_has_each_chance_and_a_catch_up_and_refreshes_in_place(world, hall, cy, game):
    card = (await cy.press(hall.board, "Watch")).panel
    assert figures(card) == true_figures(world, hall)
    lead, swing, latest = card.embeds[0]["description"].split("\n\n")[1].split("\n")
    assert re.match(r"\*\*(Favourite|Too close)", lead)
    for told in (re.sub(r".*?\d+% to \d+%\. ", "", swing, count=1), latest.removeprefix("**Latest:** ")):
        assert told in hall.text or "no level" in told
    await play_to(world, hall, 12)
    await world.restart()
    await cy.press(card, "Refresh")
    assert figures(card) == true_figures(world, hall)


async def test_the_newest_cards_keep_up_unasked_until_the_game_is_over(world, hall, six, game, monkeypatch):
    monkeypatch.setattr(open_cards, "MOST_OPEN", 1)
    older, newer = [(await member.press(hall.board, "Watch")).panel for member in six[2:4]]
    await play_to(world, hall, 12)
    await world.advance(open_cards.REDRAW_SECONDS)
    assert figures(newer) == true_figures(world, hall)
    assert (older.edits, newer.edits) == (0, 1)
    await world.bot.house.tables.end(world.bot.house.tables.here(hall.id), "stopped")
    await world.advance(open_cards.REDRAW_SECONDS)
    assert "Game over" in newer.text
    assert "Refresh" not in newer.labels
    assert world.bot.house.service(OpenCards) not in world.bot.scheduler


async def test_chances_are_worked_out_once_and_never_for_a_players_click(world, hall, game, monkeypatch):
    asked = []
    monkeypatch.setattr(
        "bot.sessions.chances.timelines.chances_of", lambda one: asked.append(one.number) or chances_of(one)
    )
    await play_to(world, hall, 9)
    assert not asked
    for member in world.members("Gus", "Hal"):
        await member.press(hall.board, "Watch")
    now = session_in(world, hall).number
    await play_to(world, hall, 12)
    assert asked == list(range(1, now + 1))


async def test_the_card_is_never_ahead_of_the_board(world, hall, cy, game):
    table = world.bot.house.tables.here(hall.id)
    before, state = (await cy.press(hall.board, "Watch")).private, world.bot.house.delivery.state_of(table)
    shown = state.shown
    await play_to(world, hall, 12)
    state.shown = shown
    behind = (await cy.press(hall.board, "Watch")).private
    assert behind.split("\n\n")[:2] == before.split("\n\n")[:2]


async def test_a_follow_opens_the_card_and_keeps_its_button(world, hall, cy, game):
    stands = world.channel("stands")
    await cy.slash(stands, "game follow", channel=hall)
    await world.advance(5)
    board, mirror = hall.board, stands.messages[-1]
    assert figures((await cy.press(mirror, "Watch")).panel) == true_figures(world, hall)
    assert hall.board is board
    assert "Watch" in mirror.labels


async def test_play_opens_the_only_game_or_asks_which(world, hall, six, game):
    porch, den, fan = world.channel("porch"), world.channel("den"), six[2]
    await six[3].slash(den, "battle start")
    door = (await fan.slash(porch, "play")).panel
    await fan.press(door, "Watch")
    assert figures(door) == true_figures(world, hall)
    await six[3].press(den.board, "Start")
    door = (await fan.slash(porch, "play")).panel
    await fan.press(door, "Watch")
    await fan.choose(door, "Watch a game", "#den")
    assert "The party" in door.text
    assert "The enemies" in door.text


async def test_a_member_who_loses_sight_of_the_channel_can_no_longer_watch(world, hall, cy, game):
    porch = world.channel("porch")
    card = (await cy.slash(porch, "play")).panel
    await cy.press(card, "Watch")
    hall.deny("view_channel", member=cy)
    await world.settle()
    assert "cannot see" in (await cy.press(card, "Refresh")).private
    assert "Watch" not in (await cy.slash(porch, "play")).panel.labels
    await play_to(world, hall, 12)
    edits = card.edits
    await world.advance(open_cards.REDRAW_SECONDS)
    assert card.edits == edits


async def test_an_open_card_stops_by_itself_when_its_member_loses_sight_of_the_channel(world, hall, cy, game):
    card = (await cy.slash(world.channel("porch"), "play")).panel
    await cy.press(card, "Watch")
    hall.deny("view_channel", member=cy)
    await world.settle()
    edits = card.edits
    await play_to(world, hall, 12)
    await world.advance(open_cards.REDRAW_SECONDS)
    assert card.edits == edits


async def test_a_game_without_decisions_has_no_watch(hall, ada):
    await ada.slash(hall, "duel start", turns="manual")
    assert "Watch" not in hall.board.labels
    assert "Watch" not in (await ada.slash(hall, "play")).panel.labels


async def test_an_erased_member_is_not_named(world, hall, bo, cy, game):
    card = (await cy.press(hall.board, "Watch")).panel
    assert "Bo" in card.text
    await world.bot.house.erasure.erase(bo.id)
    await world.advance(open_cards.REDRAW_SECONDS)
    assert not re.search(r"\bBo\b", card.text)


async def test_a_full_table_of_long_names_fits_a_phone_and_stays_text(world, hall, cy):
    players = world.members(*(f"@everyone *{'W' * 18}{nth}" for nth in range(6)))
    await gather(hall, *players, rules="backstab")
    await players[0].press(hall.board, "Start")
    await play_to(world, hall, 12)
    card = (await cy.press(hall.board, "Watch")).panel
    assert height(card.payload()) <= SCREEN
    assert not re.search(r"(?<!\\)@", card.text)


@pytest.mark.parametrize(("chance", "shown"), [(0, "0%"), (0.001, "1%"), (0.426, "43%"), (0.999, "99%"), (1, "100%")])
def test_only_a_certainty_is_written_as_one(chance, shown):
    assert per_cent(chance) == shown
