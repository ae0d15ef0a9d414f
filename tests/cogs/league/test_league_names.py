"""What the league calls its members, and where it shows them."""

import random

from cogs.league.store import standings
from tests.chat.stored import query


async def tournament(world, hall, host, *guests):
    await host.slash(hall, "tournament start", per_bracket=1, pace="instant")
    for guest in guests:
        await guest.press(hall.board, "Join")
    await host.press(hall.board, "Start")
    await world.advance(120)


async def fill(world, hall, lines):
    """Put (user id, name, score, won) on the overview."""
    player = "INSERT INTO league_players (guild_id, user_id, name, streak) VALUES (?, ?, ?, 0)"
    standing = "INSERT INTO league_standings VALUES (?, ?, 'all', 'overview', ?, ?, 9)"
    await world.bot.database.write(
        *((player, (hall.guild.id, user, name)) for user, name, _, _ in lines),
        *((standing, (hall.guild.id, user, score, won)) for user, _, score, won in lines),
    )


async def test_a_typed_name_stays_at_its_table(world, hall, ada):
    await ada.slash(hall, "tournament start", per_bracket=1, pace="instant")
    form = await ada.press(hall.board, "Change name")
    await ada.submit(form, **dict.fromkeys(form.inputs, "Server Owner"))
    await ada.press(hall.board, "Start")
    await world.advance(120)
    assert query(world, "SELECT name FROM league_players") == [("Ada",)]


async def test_any_command_brings_a_name_up_to_date_and_stores_none_of_a_stranger(world, hall, ada, bo):
    await tournament(world, hall, ada)
    ada.name = "Countess"
    await ada.slash(hall, "help")
    assert "Countess" in (await bo.slash(hall, "leaderboard")).private
    assert query(world, "SELECT user_id FROM league_players") == [(ada.id,)]


async def test_namesakes_are_told_apart_on_boards_and_among_predictions(world, hall, ada, bo, cy):
    bo.name = cy.name = "Sam"
    await ada.slash(hall, "tournament start", per_bracket=1, pace="quick")
    await ada.press(hall.board, "Start")
    for one in (bo, cy):
        await one.click(hall.board, next(c["custom_id"] for c in hall.board.controls if "predict" in c["custom_id"]))
    await world.advance(600)
    assert f"Sam (user{cy.id})" in hall.finale.text
    board = (await ada.slash(hall, "leaderboard", board="Predictions")).private
    assert all(f"Sam (user{one.id})" in board for one in (bo, cy))


async def test_names_stored_without_a_username_are_visible_and_distinct(world, hall, ada):
    await fill(world, hall, [(11, "\u3164", 3, 3), (12, "Sam", 2, 2), (13, "sam", 1, 1)])
    board = (await ada.slash(hall, "leaderboard")).private
    assert all(name in board for name in ("Someone (…0011)", "Sam (…0012)", "sam (…0013)"))


async def test_a_member_sees_their_own_place_under_a_page_that_lacks_it(world, hall, ada, monkeypatch):
    await fill(world, hall, [(ada.id, "Ada", 1, 1), *((nth, f"Knight{nth}", 2 + nth // 2, 1) for nth in range(30))])
    assert "**31st** Ada" in (await ada.slash(hall, "leaderboard")).private
    for module in ("store.standings", "cards.leaderboard"):
        monkeypatch.setattr(f"cogs.league.{module}.PLACES_COUNTED", 12)
    assert "**Below 12th** Ada" in (await ada.slash(hall, "leaderboard")).private


async def test_an_own_place_is_the_one_that_paging_gives(world, hall):
    rng = random.Random(1)
    lines = [(nth, f"Knight{nth}", rng.randrange(-3, 4), rng.randrange(3)) for nth in range(40)]
    await fill(world, hall, lines)
    order = sorted((line[2:] for line in lines), reverse=True)
    for line in lines:
        place, _ = await standings.own_line(world.bot.database, hall.guild.id, "overview", "all", line[0])
        assert place == order.index(line[2:]) + 1


async def test_the_roll_keeps_an_erased_champions_event_and_pages_back(world, hall, ada, bo):
    await fill(world, hall, [(ada.id, "Ada", 1, 1)])
    sql = "INSERT INTO league_champions VALUES (?, 1, ?, ?, ?, ?, 'Lance', 4, '')"
    rows = [(hall.guild.id, 1000 * nth, nth, None if nth else ada.id, f"Victor{nth:02}") for nth in range(13)]
    await world.bot.database.write(*((sql, row) for row in rows))
    message = (await bo.slash(hall, "tournament champions")).message
    await bo.press(message, "Older cups")
    assert "**Victor00** 👤 Ada" in message.text
    assert "Victor03" not in message.text
    await world.bot.house.erasure.erase(ada.id)
    await bo.press(message, "Latest")
    await bo.press(message, "Older cups")
    assert "Name withdrawn* · Lance" in message.text
    assert "Victor00" not in message.text
