"""Entrants before the draw and after it, and the questions that members ask about them."""

import pytest

from bot.games.predictions import PredictionScore
from bot.render.pictures import bracket as bracket_picture
from bot.render.tournament.results import prophecies
from tests.chat.stored import query


async def test_odds_find_and_suggest_the_lobbys_fighters(hall, ada, bo):
    await ada.slash(hall, "tournament start")
    await bo.press(hall.board, "Join")
    odds = (await bo.slash(hall, "tournament odds", first="ada", second="Bo")).private
    assert "**Ada: " in odds
    assert "**Bo: " in odds
    suggested = await bo.autocomplete(hall, "tournament odds", first="ad")
    assert suggested.choices[0]["value"] == "Ada"


async def test_a_name_chosen_in_the_lobby_survives_a_first_weapon(world, hall, ada):
    await ada.slash(hall, "tournament start")
    form = await ada.press(hall.board, "Change name")
    await ada.submit(form, **dict.fromkeys(form.inputs, "Dame Doom"))
    card = (await ada.press(hall.board, "My fighter")).message
    await ada.choose(card, "Choose a weapon", "Rapier")
    await ada.submit(await ada.press(card, "Name and attributes"))
    session = world.bot.house.tables.here(hall.id).session
    assert (session.names(), session.picks[0].weapon) == (["Dame Doom"], "Rapier")


async def test_whoever_leaves_after_the_draw_earns_nothing_and_the_runner_up_is_crowned(world, hall, six):
    await six[0].slash(hall, "tournament start", per_bracket=1, pace="quick")
    for one in six[1:4]:
        await one.press(hall.board, "Join")
    await six[0].press(hall.board, "Start")
    table = world.bot.house.tables.here(hall.id)
    session = table.session
    twin = session.mode(session.seed, session.content, session.options, session.picks)
    while twin.prompt():
        twin.step()
    winner = six[twin.outcome().winners[0]]
    await winner.confirm(hall, "game leave")
    await world.advance(600)
    assert f"{winner.name} left after the draw, which is a forfeit." in hall.finale.text
    assert hall.finale.text.count("forfeit") == 1
    heir = six[twin.outcome().places.index(2)]
    assert f"👑 **{heir.name}**" in hall.finale.text
    assert query(world, "SELECT DISTINCT user_id FROM league_standings WHERE score + won > 0") == [(heir.id,)]
    roll = (await winner.slash(hall, "tournament champions")).private
    assert (heir.name in roll, winner.name in roll) == (True, False)


@pytest.mark.pictures
async def test_the_last_bracket_outlasts_other_games_is_drawn_once_and_is_rationed(world, hall, ada, monkeypatch):
    drawn, draw = [], bracket_picture.bracket
    monkeypatch.setattr(bracket_picture, "bracket", lambda *given: drawn.append(given) or draw(*given))
    ada.name = "さくら"
    await ada.slash(hall, "tournament start", per_bracket=1, pace="instant")
    await ada.press(hall.board, "Start")
    await world.advance(120)
    await ada.slash(hall, "duel start")
    assert "The last tournament" in (await ada.slash(hall, "tournament bracket")).private
    await world.advance(600)
    bracket_picture._drawn.cache_clear()
    drawn.clear()
    answers = [(await ada.slash(hall, "tournament bracket")).private for _ in range(11)]
    assert all("The last tournament" in one for one in answers[:-1])
    assert "Try again in" in answers[-1]
    assert bracket_picture._drawn.cache_info().misses == 1
    field = drawn[0][1]
    assert [one.fallback for one in field if one.member] == [f"user{ada.id}"]


def test_no_medal_goes_to_a_prophet_who_called_nothing_right():
    lines = prophecies([PredictionScore(1, "Ada", 12, 1, 1), PredictionScore(2, "Bo", 0, 0, 1)])
    assert [line.split()[0] for line in lines] == ["🥇", "**2nd**"]
