"""Backing a side from the Watch card: who may, what it pays, and what the board shows."""

import asyncio

import pytest

from bot.content.chances import winning_side
from bot.errors import RefusedError, StoreError
from bot.render.text import plain
from bot.sessions import play
from bot.sessions.session import Person
from cogs.league.backings import Backing, Backings
from cogs.league.scoring.allowances import BACKINGS, LIMITS
from cogs.watch import calls as backing
from cogs.watch.broadcasts import Broadcasts
from cogs.watch.cards.backing import called_it, crowd_line
from cogs.watch.open_cards import REDRAW_SECONDS
from tests.chat.munchkin_table import begin, draw, gather
from tests.cogs.rushing import rush
from tests.cogs.watch.menu import MENU, back_from, open_menu
from tests.phone import height


@pytest.fixture
def chances(monkeypatch):
    """Give the list that each new prompt's chances are read from."""
    figures = [0.2, 0.8]
    monkeypatch.setattr("bot.sessions.chances.timelines.chances_of", lambda _: figures)
    return figures


@pytest.fixture
async def table(world, hall, ada, bo, chances, monkeypatch):
    monkeypatch.setattr("bot.games.munchkin.classic.Classic.standard", lambda _: True)  # Its deck is scripted.
    await begin(hall, ada, bo)
    return world.bot.house.tables.here(hall.id)


@pytest.fixture
def finish(world, hall, monkeypatch):
    """Give a function that plays the game out, with this side for its winner, and gives the stored session."""

    async def play_out(winner):
        for module in ("cogs.league.hook", "cogs.watch.cards.backing"):
            monkeypatch.setattr(f"{module}.winning_side", lambda _: winner)
        return await to_the_end(world, hall)

    return play_out


async def to_the_end(world, hall):
    session = await rush(world, hall)
    await world.advance(REDRAW_SECONDS)
    return await world.bot.house.tables.recall(session.id)


async def watch(member, channel):
    return (await member.press(channel.board, "Watch")).panel


async def back(member, channel, side):
    return await back_from(member, await watch(member, channel), str(side))


async def insist(member, card, table, side):
    """Send a call from a menu that the card may no longer have."""
    return (await member.click(card, f"j1:0:0:back:{table.id}", [str(side)])).private


async def scores(world):
    sql = "SELECT user_id, score, won, played FROM league_standings WHERE board = 'predictions' AND period = 'all'"
    return {user_id: tuple(score) for user_id, *score in await world.bot.database.read(sql)}


async def test_a_call_pays_by_the_chance_when_it_was_made(world, hall, table, chances, finish):
    early, late, wrong = world.members("Gus", "Hal", "Ivy")
    card, stale = await back(early, hall, 0), await open_menu(late, await watch(late, hall))
    assert f"You backed **{table.session.names()[0]}** at 20%, to win **50 points**" in card.text
    chances[:] = 0.5, 0.5
    await draw(hall)
    await world.advance(3)
    await late.choose(stale, MENU, "0")
    await world.restart()
    lost = await back(wrong, hall, 1)
    session = await finish(0)
    assert await scores(world) == {early.id: (50, 1, 1), late.id: (20, 1, 1), wrong.id: (0, 0, 1)}
    assert (
        plain(called_it(session)) == "🔮 Gus called it earliest, at 20%, and wins 50 points. 2 of 3 backers were right."
    )
    assert "Not this time" in lost.text
    await early.press(card, "Refresh")
    assert "You were right" in card.text
    assert "Gus" in (await early.slash(hall, "leaderboard", board="Predictions")).private


async def test_the_menu_holds_still_while_the_card_keeps_up(world, hall, cy, table, chances):
    card = await watch(cy, hall)
    menu = await open_menu(cy, card)
    chances[:] = 0.4, 0.6
    await draw(hall)
    await world.advance(2 * REDRAW_SECONDS)
    assert ("40%" in card.text, menu.edits) == (True, 0)
    await cy.choose(menu, MENU, "0")
    assert "at 40%, to win" in menu.text
    assert "You backed" in (await cy.press(card, "Back a side")).private


async def test_backers_are_scored_by_the_games_real_result(world, hall, ada, bo, chances):
    await gather(hall, ada, bo, rules="backstab")
    await ada.press(hall.board, "Start")
    fans = world.members("Gus", "Hal")
    for side, fan in enumerate(fans):
        await back(fan, hall, side)
    winner = winning_side((await to_the_end(world, hall)).game)
    paid = [user_id for user_id, (score, *_) in (await scores(world)).items() if score]
    assert paid == [fan.id for side, fan in enumerate(fans) if side == winner]


async def test_a_call_is_fixed_even_by_two_clicks_at_once(world, hall, cy, table, monkeypatch):
    house, person = world.bot.house, Person(cy.id, "Cy")
    read, turn = house.database.read, asyncio.Lock()

    async def read_in_order(*query):  # PostgreSQL's pool may answer the second click's reads first.
        async with turn:
            return await read(*query)

    monkeypatch.setattr(house.database, "read", read_in_order)
    timeline = await house.service(Broadcasts).timeline(table.session)
    calls = [backing.back(house.tables, table, person, side, timeline) for side in (0, 1)]
    first, second = await asyncio.gather(*calls, return_exceptions=True)
    assert (first, type(second)) == (None, RefusedError)
    await world.restart()
    card = await watch(cy, hall)
    assert f"You backed **{table.session.names()[0]}**" in card.text
    assert "cannot be changed" in await insist(cy, card, table, 1)


async def test_a_call_that_could_not_be_stored_can_be_made_again(world, hall, cy, table, monkeypatch):
    async def fail(*_):
        raise StoreError("down")

    timeline = await world.bot.house.service(Broadcasts).timeline(table.session)
    with monkeypatch.context() as patch:
        patch.setattr(world.bot.database, "write", fail)
        with pytest.raises(StoreError):
            await backing.back(world.bot.house.tables, table, Person(cy.id, "Cy"), 0, timeline)
    assert f"You backed **{table.session.names()[1]}**" in (await back(cy, hall, 1)).text


async def test_a_player_cannot_back_their_game_even_after_leaving_it(world, hall, ada, bo, cy, chances):
    chances[:] = 0.3, 0.3, 0.4
    await begin(hall, ada, bo, cy)
    table = world.bot.house.tables.here(hall.id)
    card = await watch(bo, hall)
    assert card.labels == ["Refresh"]
    async with world.bot.house.tables.change(table) as session:
        play.leave(session, session.member_of(bo.id))
    assert backing.OWN_GAME in await insist(bo, card, table, 0)


async def test_calls_close_for_good_once_a_side_passes_nine_in_ten(world, hall, cy, table, chances):
    card = await watch(cy, hall)
    for figures, closed in (([0.1, 0.9], False), ([0.09, 0.91], True), ([0.5, 0.5], True)):
        chances[:] = figures
        await draw(hall)
        await cy.press(card, "Refresh")
        assert (backing.closed_notice() in card.text) == closed
    assert backing.closed_notice() in await insist(cy, card, table, 0)


@pytest.mark.parametrize("side", [0, 2, -1])
async def test_a_side_that_cannot_win_is_refused(hall, cy, table, chances, side):
    chances[:] = 0, 0.5
    assert "can no longer win" in await insist(cy, await watch(cy, hall), table, side)


async def test_a_game_with_one_member_scores_nothing(world, hall, ada, cy, chances, finish):
    await begin(hall, ada, bots=1)
    assert "only if two members play" in (await back(cy, hall, 0)).text
    assert plain(called_it(await finish(0))) == "🔮 Cy called it earliest, at 20%."
    assert await scores(world) == {}


async def test_a_game_with_the_hosts_own_deck_pays_no_backer(world, hall, ada, bo, cy, chances, finish):
    await begin(hall, ada, bo)
    await back(cy, hall, 0)
    await finish(0)
    assert await scores(world) == {}


async def test_calls_for_points_have_a_daily_allowance(world, hall, ada, bo, cy, table, finish, monkeypatch):
    monkeypatch.setitem(LIMITS, BACKINGS, 1)
    await back(cy, hall, 0)
    await finish(0)
    for hours, refused in ((0, True), (24, False)):
        await world.advance(3600 * hours)
        await begin(channel := hall.guild.channel(), ada, bo)
        answer = await insist(cy, await watch(cy, channel), world.bot.house.tables.here(channel.id), 0)
        assert ("calls for points" in answer) == refused


async def test_erasing_does_not_undo_a_call(world, hall, cy, table):
    card = await back(cy, hall, 0)
    await world.bot.house.erasure.erase(cy.id)
    assert "You erased your data today" in await insist(cy, card, table, 1)


@pytest.mark.parametrize("stopped", [False, True])
async def test_a_call_is_void_if_nobody_wins(world, hall, cy, table, finish, stopped):
    card = await back(cy, hall, 0)
    await (world.bot.house.tables.end(table, "stopped") if stopped else finish(None))
    await world.advance(REDRAW_SECONDS)
    assert "does not count" in card.text
    assert await scores(world) == {}
    assert "over" in await insist(cy, card, table, 1)


async def test_the_board_counts_a_crowd_in_one_redraw(world, hall, table):
    await world.advance(5)
    edits = hall.board.edits
    for fan, side in zip(world.members("Gus", "Hal", "Ivy"), (1, 0, 1), strict=True):
        await back(fan, hall, side)
    await world.advance(3)
    first, second = table.session.names()
    assert f"🔮 Backers: {second} 2 · {first} 1" in hall.board.text
    assert hall.board.edits == edits + 1


async def test_any_crowd_takes_one_line_and_names_stay_text(world, hall):
    players = world.members(*(f"@everyone *{'W' * 18}{nth}" for nth in range(6)))
    await gather(hall, *players, rules="backstab")
    await players[0].press(hall.board, "Start")
    session = world.bot.house.tables.here(hall.id).session
    session.attached.put(Backings({nth: Backing(nth, "Fan", nth % 6, 0.2, 0) for nth in range(9000)}))
    line = crowd_line(session, nameless=False)

    def tall(text):
        return height({"components": [], "embeds": [{"description": f"-# {text}"}]})

    assert tall(line) == tall("One line")
    assert line.endswith("others 7,500")
    assert "\\@" in line
    assert "Player 1" in crowd_line(session, nameless=True)


async def test_an_erased_backer_leaves_the_board_and_is_never_scored(world, hall, cy, table, finish):
    await back(cy, hall, 0)
    await world.advance(3)
    await world.bot.house.erasure.erase(cy.id)
    await world.advance(3)
    assert "Backers" not in hall.board.text
    assert called_it(await finish(0)) == ""
    assert await scores(world) == {}
