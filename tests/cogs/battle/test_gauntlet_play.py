"""A twist as members see it, and the shortcuts through a run."""

import json
import re

import pytest
from msgspec.structs import replace

from bot.chat.transport import payloads
from bot.content.records import open_record
from bot.games.autoplay import play_on
from bot.games.battle.gauntlet import Gauntlet, Options
from bot.games.battle.route import Stage
from bot.games.battle.shortcuts import as_good_as_won, repeated_move
from bot.games.dice import Dice
from bot.games.record import replay
from bot.render import boards
from bot.render.look import look_of
from bot.render.story import Story, narrator_of
from bot.sessions import lobby
from bot.sessions.opening import Opening, open_lobby
from bot.sessions.session import Person
from bot.sessions.waiting import waiting
from tests.cogs.daily.test_gauntlet import start
from tests.games.test_gauntlet import CONTENT
from tests.games.test_twists import BLACK_MAGE, KNIGHT, OX, WHITE_MAGE, strike, under
from tests.harness.limits import problems
from tests.phone import SCREEN, height


@pytest.fixture(autouse=True)
def foggy_day(monkeypatch):
    monkeypatch.setattr("cogs.daily.routes._screen", lambda _: "route/Pea Soup")


@pytest.fixture
def oxen(monkeypatch):
    """Make every run two fights against one slow enemy."""
    stage = Stage("Lane", ((replace(OX, hp=150),),))
    content = replace(CONTENT, stages=(stage, stage))
    monkeypatch.setattr("bot.content.shipped._content", lambda *_: content)


def game_in(world, hall):
    return world.bot.house.tables.here(hall.id).session.game


async def attack(hall, *members):
    for member in members:
        await member.press(hall.board, "Attack")


async def test_the_twist_is_in_the_lobby_the_rules_the_opening_and_the_table(hall, ada):
    await ada.slash(hall, "battle start", rules="gauntlet")
    told = "**Pea Soup**: Fog hides"
    assert told in hall.board.text
    assert told in (await ada.press(hall.board, "Rules")).private
    await ada.press(hall.board, "Start")
    log, table = (embed["description"] for embed in hall.board.payload()["embeds"][-2:])
    assert told in log
    assert "Pea Soup" in table
    assert "→" not in log + table
    assert told in (await ada.press(hall.board, "Details")).private


@pytest.mark.parametrize("twist", CONTENT.twists, ids=lambda twist: twist.name)
def test_every_twists_lobby_rules_and_boards_fit(twist, monkeypatch):
    monkeypatch.setattr(payloads, "url_of", lambda _: "https://cdn.discordapp.com/emojis/1.png")
    monkeypatch.setattr("secrets.token_hex", lambda _: "seed")
    options = Options(CONTENT.party, "2030-01-01", f"route/{twist.name}")
    session = open_lobby(Opening(Gauntlet, options), 1, 2, Person(1, "Ada"), 0, 60)
    assert not problems(payloads.message(look_of(Gauntlet).rules(CONTENT, options)))
    assert height(payloads.message(boards.lobby_card(session, 0, nameless=False))) <= SCREEN
    lobby.begin(session)
    game, story = session.game, Story(narrator_of(session.game, session.names()), "Title")
    while game.prompt():
        session.note(*game.drain())
        story.advance(session.log, paced=False)
        assert story.narrator.hero_hp == [hero.hp for hero in game.state.fight.heroes]
        if game.number % 3 == 0:
            payload = payloads.message(boards.board_card(session, game, story, waiting(session, 1), 0, revealing=False))
            assert not problems(payload)
            assert height(payload) <= SCREEN, payload["embeds"][-1]
        play_on(game, {}, Dice("seed", "policy"))


@pytest.mark.usefixtures("oxen")
async def test_cure_is_not_offered_when_nobody_is_hurt(hall, ada):
    await start(hall, ada)
    await attack(hall, ada, ada)
    assert "Venom 4/turn 💧40" in hall.board.labels
    assert not any("Cure" in label for label in hall.board.labels)


@pytest.mark.usefixtures("oxen")
async def test_repeat_plays_a_round_of_the_members_heroes_as_ordinary_moves(world, hall, ada):
    await start(hall, ada)
    assert "Repeat" not in hall.board.labels
    await attack(hall, ada)
    await ada.press(hall.board, "Thunder")
    await attack(hall, ada, ada)
    await ada.press(hall.board, "Repeat")
    await world.restart()
    await ada.press(hall.board, "Attack")
    game = game_in(world, hall)
    assert hall.text.count("casts Thunder") >= 2
    assert game.state.fight.turns >= 9
    await ada.confirm(hall, "game stop")
    again, names, moves = open_record(json.loads((await ada.slash(hall, "game export")).files[0].data))
    assert list(replay(again, moves))
    assert again.result(names) == game.result(names)


@pytest.mark.usefixtures("oxen")
async def test_shortcuts_take_no_move_from_another_member(world, hall, ada, bo):
    await start(hall, ada, bo)
    await attack(hall, ada, bo, ada, ada)
    assert "not your move" in (await ada.press(hall.board, "Repeat")).private
    game = game_in(world, hall)
    game.state.fight.enemies[0].hp = 60
    await bo.press(hall.board, "Repeat")
    assert game.state.fight.turns == 5
    assert as_good_as_won(game.view(None).field)
    assert "Finish fight" not in hall.board.labels
    await ada.press(hall.board, "Repeat")
    assert game.prompt().seats == (BLACK_MAGE,)


@pytest.mark.usefixtures("oxen")
async def test_finish_fight_plays_to_the_reward_and_keeps_the_mana(world, hall, ada):
    await start(hall, ada)
    assert "Finish fight" not in hall.board.labels
    while "Finish fight" not in hall.board.labels:
        await attack(hall, ada)
    await ada.press(hall.board, "Finish fight")
    assert "Pick one reward" in hall.board.text
    assert re.findall(r"💧(\d+)", hall.board.text) == ["75", "90"]


def test_a_fight_is_not_won_while_a_hero_could_fall():
    game = under(replace(OX, weight=30), aim="weakest")
    game.state.fight.enemies[0].hp = 10
    assert as_good_as_won(game.view(None).field)
    game.state.fight.heroes[BLACK_MAGE].hp = 8
    assert not as_good_as_won(game.view(None).field)


def test_an_action_that_would_be_wasted_or_cannot_be_paid_for_is_not_repeated():
    game = under(OX, OX)
    strike(game, 0, "attack:0")
    strike(game, 1, "fire:0")
    strike(game, 1, "venom:0")
    heroes, view = game.state.fight.heroes, game.view(None)
    assert [repeated_move(view, WHITE_MAGE, target) for target in (0, 1)] == [None, "venom:1"]
    heroes[BLACK_MAGE].mana = 0
    assert repeated_move(view, BLACK_MAGE, 0) is None
    game.state.last[WHITE_MAGE] = "cure"
    assert repeated_move(view, WHITE_MAGE, 1) is None
    heroes[KNIGHT].hp -= 1
    assert repeated_move(view, WHITE_MAGE, 1) == f"cure:{KNIGHT}"
