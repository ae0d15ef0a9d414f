"""What a competition's hub shows, for fields of every size."""

import random

import pytest

from bot.chat.transport import payloads
from bot.content.shipped import content_of, lines_of
from bot.render import boards
from bot.render.story import Story, narrator_of, transcript
from bot.sessions import lobby
from bot.sessions.opening import open_lobby, usual_opening
from bot.sessions.session import Person
from bot.sessions.waiting import waiting
from cogs.competition.cards.standings import standings_card
from cogs.competition.rules.hub import Hub
from cogs.competition.rules.setup import Entrant, Options
from cogs.competition.rules.state import Progress, Result
from tests.cogs.competition.hubs import hub_of, play_out
from tests.harness.limits import problems
from tests.phone import SCREEN, height

THREAD = 1_400_000_000_000_000_000
NAMES = ["Ada", "Bo", "Cy", "Di"]


def log_of(hub):
    return "\n".join(transcript(narrator_of(hub, NAMES[: len(hub.picks)]), hub.drain()))


def begun(names, **options):
    people = [Person(100 + nth, name) for nth, name in enumerate(names)]
    session = open_lobby(usual_opening(Hub)._replace(options=Options(**options)), 1, 2, people[0], 0, 60)
    for person in people[1:]:
        lobby.join(session, person, lobby.Entry())
    lobby.begin(session)
    session.game.step()
    return session


def board_of(session, story=None):
    story = story or Story(narrator_of(session.game, session.names()), "Title")
    session.note(*session.game.drain())
    story.advance(session.log, paced=False)
    return boards.board_card(session, session.game, story, waiting(session, 1), 0, revealing=False)


@pytest.mark.parametrize("game", ["showdown", "backstab"])
@pytest.mark.parametrize("system", ["swiss", "knockout"])
@pytest.mark.parametrize("entrants", [5, 64])
def test_the_board_fits_a_phone_and_mentions_nobody_whatever_the_names(game, system, entrants):
    names = [f"<@{nth}> {'*W' * 12}" for nth in range(entrants)]
    rounds = 2 if system == "swiss" else None
    session, chance = begun(names, game=game, format=system, rounds=rounds, name="@everyone"), random.Random(0)
    hub = session.game
    story = Story(narrator_of(hub, session.names()), "Title")
    while hub.prompt():
        for key, seats in hub.pairings():
            hub.observe(key, Progress(THREAD + key.table, "ready", seats, 1_800_000_000))
        board = board_of(session, story)
        assert height(payloads.message(board)) <= SCREEN, board.table.text
        details = boards.details_card(
            session, story, boards.scene_of(session, hub, waiting(session, 1), 0, revealing=False)
        )
        for card in board, details, standings_card(session, 100):
            assert problems(payloads.message(card)) == []
        assert not board.content
        assert "<@" not in board.text + board.table.text
        for key, seats in hub.pairings():
            hub.report(key, Result(tuple(chance.sample(seats, len(seats)))))
        hub.step()
    board_of(session, story)
    assert all(problems(payloads.message(boards.log_card(session, chapter))) == [] for chapter in story.chapters)
    assert story.chapters[-1].pictures
    assert "wins **\\@everyone**" in story.chapters[-1].lines[0]


def test_a_crowded_board_links_the_table_that_has_not_started_and_names_whom_it_waits_for():
    session = begun([f"P{nth}" for nth in range(20)])
    *playing, (last, seats) = session.game.pairings()
    for key, _ in playing:
        session.game.observe(key, Progress(THREAD + key.table, "playing"))
    session.game.observe(last, Progress(THREAD, "ready", seats[1:], 99))
    text = board_of(session).table.text
    assert f"<#{THREAD}>" in text
    assert "6 more open tables" in text
    assert f"Waiting for {session.names()[seats[1]]} · closes <t:99:R>" in text


def test_a_members_card_says_what_is_next_for_them():
    session = begun(NAMES[:3])
    hub, names = session.game, session.names()
    [(key, (first, second))], [bye] = hub.pairings(), hub.view(None).rounds[0].byes
    hub.observe(key, Progress(THREAD, "ready", (first,)))

    def card_of(seat):
        return standings_card(session, 100 + NAMES.index(names[seat])).text

    assert f"Your game is at <#{THREAD}>, against {names[second]}. Press **Ready** there." in card_of(first)
    assert "You have a bye. The next round is waiting for 1 table" in card_of(bye)
    assert "You can still press **Join**" in standings_card(session, 7).text
    hub.withdraw(bye)
    assert "You have withdrawn." in card_of(bye)


@pytest.mark.parametrize(("rating", "upset"), [(1100, True), (1010, False)])
def test_the_jester_remarks_on_an_upset_only_if_the_loser_was_clearly_the_favourite(rating, upset):
    hub = Hub("seed", content_of(Hub), Options(), [Entrant(rating), Entrant(1000)])
    hub.step()
    hub.report(hub.pairings()[0].key, Result((1, 0)))
    log = log_of(hub)
    assert "Bo beats Ada." in log
    assert any(line.format(winner="Bo", loser="Ada") in log for line in lines_of("hub")["upset"]) == upset


@pytest.mark.parametrize(
    ("result", "told"),
    [
        (Result((0,), (1,), played=False), "Ada wins by walkover: Bo did not come."),
        (Result((), (0, 1), played=False), "Ada and Bo did not come, so nobody scores."),
        (Result((1,), played=False), "Bo wins by forfeit: Ada left."),
    ],
)
def test_the_log_says_why_a_game_was_not_played(result, told):
    hub = hub_of(2)
    hub.report(hub.pairings()[0].key, result)
    assert told in log_of(hub)


def test_the_finale_says_why_it_came_early():
    hub = hub_of(2, rounds=3)
    play_out(hub)
    assert "It ends early, because another round would make entrants meet twice." in log_of(hub)
