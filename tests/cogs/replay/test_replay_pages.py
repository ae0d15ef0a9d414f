"""The pages of a replay, for a bots' game of every ruleset."""

import pytest

from bot.chat.transport import payloads
from bot.content.shipped import content_of, stock_options
from bot.games.autoplay import deal
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.registry import listed_modes
from bot.render.story import narrator_at, passages
from bot.sessions import play
from bot.sessions.chances.timelines import Timelines
from bot.sessions.session import Seat, Session
from cogs.replay.cards import private_card
from cogs.replay.pages import pages_of
from tests import phone
from tests.harness import limits

FULL_TABLE = (Backstab, ["Fighter", "Wizard", "Rogue"] * 2)


def session_of(mode, players=(), seed="replay", most_steps=10_000):
    game = deal(mode, seed, content_of(mode), stock_options(mode), players)
    session = Session(1, 1, 1, 0, mode, seed, game.content, game.options, 60)
    session.start(game, [Seat(None, f"Wolfgang_Amadeus *the* Mighty {seat}") for seat in range(len(game.picks))])
    play.log_progress(session)
    while session.live and game.number < most_steps:
        play.play_on(session)
    if session.live:
        session.end("stopped")
    return session


@pytest.mark.parametrize(("mode", "players"), [*((mode, ()) for mode in listed_modes()), FULL_TABLE])
async def test_the_pages_tell_the_whole_log_mark_each_turning_point_and_fit(mode, players):
    session = session_of(mode, players)
    timeline = await Timelines().of(session)
    pages = list(pages_of(session, timeline))
    narrator = narrator_at(session, session.game)
    told = [one for event in session.log for one in passages(narrator, event)]
    titles = {f"\n**{one.title}**" for one in told}
    assert [line for page in pages for line in page.lines if line not in titles] == [t.text for t in told if t.text]
    assert sum(bool(page.turning) for page in pages) == (len(timeline.turning_points()) if timeline else 0)
    for nth, page in enumerate(pages):
        message = payloads.message(private_card(session, pages, nth))
        assert limits.problems(message) == []
        assert page.table is None or phone.height(message) <= phone.SCREEN


@pytest.mark.parametrize("mode", listed_modes())
def test_a_stopped_game_ends_on_its_table_and_tells_nothing_that_was_never_played(mode):
    session = session_of(mode, most_steps=3)
    last = list(pages_of(session, None))[-1]
    assert last.lines[-1] == "🛑 The game was stopped."
    assert last.table.text
