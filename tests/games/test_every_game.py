"""What every registered ruleset, and the example game, must do under random play."""

import json
import random
from pathlib import Path
from unittest.mock import patch

import msgspec
import pytest

from bot.chat.transport import payloads
from bot.content.records import open_record
from bot.content.shipped import content_of, stock_options
from bot.errors import RefusedError
from bot.games.autoplay import deal
from bot.games.record import record_of, replay
from bot.games.registry import listed_modes
from bot.render import boards
from bot.render.look import look_of
from bot.render.own_cards import OwnCards
from bot.render.story import Story, narrator_of, transcript
from bot.sessions import lobby, play
from bot.sessions.opening import open_lobby, usual_opening
from bot.sessions.session import Person
from bot.sessions.waiting import waiting
from tests.example import install as example
from tests.games.secrets import scrambler_of
from tests.harness.limits import problems
from tests.phone import SCREEN, height

MOST_MOVES = 5000
WIDEST_NAMES = ["*" * 31 + "a", "🐉" * 32, "_" * 31 + "א", "|" * 32, "😀" * 32, "@" * 32]
WORDY_NAMES = [f"WWWWWWWWWW MMMMMMMMMM WWWWWWWWW{nth}" for nth in range(6)]


@pytest.fixture(params=[*listed_modes(), example.Noughts], ids=lambda mode: f"{mode.game}-{mode.rules}")
def mode(request, monkeypatch):
    if request.param is example.Noughts:
        example.install(monkeypatch, request.getfixturevalue("tmp_path"))
    return request.param


def dealt(mode, seed):
    return deal(mode, str(seed), content_of(mode), stock_options(mode))


def random_play(game, chance):
    """Yield each move, or None for a step, just before it is made."""
    for _ in range(MOST_MOVES):
        prompt = game.prompt()
        if prompt is None:
            return
        seat = chance.choice(prompt.seats) if prompt.seats else None
        move = None if seat is None else (seat, chance.choice(game.legal(seat)))
        yield move
        make(game, move)
    pytest.fail("The game does not end.")


def make(game, move):
    if move:
        game.play(*move)
    else:
        game.step()


@pytest.mark.parametrize("seed", range(3))
def test_only_legal_moves_are_taken_and_a_refusal_changes_nothing(mode, seed):
    game, seen = dealt(mode, seed), {"nonsense"}
    for move in random_play(game, random.Random(seed)):
        saved = game.save()
        for seat in range(len(game.picks)):
            legal = game.legal(seat)
            assert bool(legal) == (seat in game.prompt().seats)
            if legal:
                assert seat in game.playing()
                assert {game.bot_move(seat), game.timeout_move(seat)} <= set(legal)
            for illegal in sorted(seen - set(legal))[:3]:
                with pytest.raises(RefusedError):
                    game.play(seat, illegal)
        assert game.save() == saved
        seen.update(move[1:] if move else ())
    assert len(game.outcome().places) == len(game.picks)


@pytest.mark.parametrize("seed", range(3))
def test_a_twin_restored_at_every_move_stays_identical(mode, seed):
    game = dealt(mode, seed)
    twin = None
    for move in random_play(game, random.Random(seed)):
        events = game.drain()
        if twin:
            assert (twin.save(), twin.drain()) == (game.save(), events)
        twin = mode(game.seed, game.content, game.options, game.picks)
        twin.restore(game.save())
        make(twin, move)
    assert twin.outcome() == game.outcome()


@pytest.mark.parametrize("seed", range(5))
def test_the_record_replays_to_the_same_events_and_result(mode, seed):
    game = dealt(mode, seed)
    moves = [move for move in random_play(game, random.Random(seed)) if move]
    names = [f"Seat {seat}" for seat in range(len(game.picks))]
    again = open_record(json.loads(msgspec.json.encode(record_of(game, names, moves))))
    assert list(replay(again.game, again.moves)) == game.drain()
    assert again.game.result(again.names) == game.result(names)


def test_a_record_made_by_an_earlier_version_replays_to_its_result(mode):
    tests = example.FOLDER / "tests" if mode is example.Noughts else Path(__file__).parent.parent
    kept = json.loads((tests / f"fixtures/{mode.game}-{mode.rules}.json").read_bytes())
    game, names, moves = open_record(kept["record"])
    assert list(replay(game, moves))
    assert game.prompt() is None
    assert game.result(names) == kept["result"]


@pytest.mark.parametrize("seed", range(3))
def test_no_view_shows_another_seats_secrets(mode, seed):
    game, chance = dealt(mode, f"secret-seed-{seed}"), random.Random(seed)
    scramble = scrambler_of(mode)
    for _ in random_play(game, chance):
        viewer = chance.choice([None, *range(len(game.picks))])
        twin = mode(game.seed, game.content, game.options, game.picks)
        twin.restore(game.save())
        twin.dice.count += chance.randint(1, 99)
        if scramble:
            scramble(twin, viewer, chance)
        else:
            advice = "This ruleset has secrets, so it needs a module in tests/games/secrets."
            assert not game.prompt().together, advice
            assert game.view(viewer) == game.view(None), advice
        assert twin.view(viewer) == game.view(viewer)
        assert twin.prompt() == game.prompt()
        assert b"secret-seed" not in msgspec.json.encode(game.view(viewer))


def fullest_session(mode, seed):
    people = [Person(10**17 + nth, name) for nth, name in enumerate(WORDY_NAMES if seed else WIDEST_NAMES)]
    with patch("secrets.token_hex", return_value=str(seed)):  # The host's first pick is drawn as the lobby opens.
        session = open_lobby(usual_opening(mode), 1, 2, people[0], 0, 60)
    for person in people[1 : session.seating.limits()[1]] if session.game is None else ():
        lobby.join(session, person, lobby.Entry())
    return session


@pytest.mark.parametrize("seed", range(2))
def test_every_message_fits_discords_limits_and_every_board_a_phone(mode, seed, monkeypatch):
    monkeypatch.setattr(payloads, "url_of", lambda _: "https://cdn.discordapp.com/emojis/1.png")

    def assert_fits(card):
        payload = payloads.message(card)
        assert problems(payload) == []
        assert "{" not in card.text, "a placeholder was left unfilled"
        assert not card.table or height(payload) <= SCREEN, card.table.text

    session, chance = fullest_session(mode, seed), random.Random(seed)
    assert_fits(look_of(mode).rules(session.content, session.options))
    for page in look_of(mode).more_rules(session.content, session.options, session.attached[OwnCards]):
        assert_fits(page)
        assert height(payloads.message(page)) <= SCREEN, page.title
    if session.game is None:
        assert_fits(boards.lobby_card(session, 0, nameless=False))
        lobby.begin(session)
    game = session.game
    story = Story(narrator_of(game, session.names()), "Title")
    *_, last = session.attendance.presence.values()
    for _ in random_play(game, chance):
        session.note(*game.drain())
        while True:
            revealing = bool(story.advance(session.log, paced=True))
            wait = waiting(session, 1)
            last.away = chance.random() < 0.5  # A member who is away adds the Reclaim button.
            assert_fits(boards.board_card(session, game, story, wait, 0, revealing=revealing))
            last.away = False
            if not revealing:
                break
    play.log_progress(session)
    story.advance(session.log, paced=False)
    for chapter in story.chapters:
        assert_fits(boards.final_card(session, chapter))
    assert session.status == "finished"
    assert "🃏" in "".join(transcript(narrator_of(game, session.names(), whole=True), session.log))
