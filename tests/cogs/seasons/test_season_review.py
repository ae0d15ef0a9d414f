"""What the post at a season's end tells."""

import pytest

from bot.chat.transport import payloads
from bot.content.lines import LONGEST_LINE, placeholders
from bot.content.shipped import lines_of
from bot.games.munchkin.classic import Classic
from bot.render.text import plain
from cogs.league.calendar import Calendar, month_after
from cogs.league.cards.leaderboard import all_boards
from cogs.league.scoring.settlement import Settlement
from cogs.league.scoring.summary import Player, Summary
from cogs.league.store.results import Book
from cogs.moderation import store as bars
from cogs.seasons.service import season_post
from cogs.seasons.stories import remark
from tests.cogs.league.quick import quick_games  # noqa: F401
from tests.cogs.league.test_league import beat
from tests.harness import limits
from tests.harness.world import START

SEASON = Calendar().month(START)
DAY = 86_400
ALWAYS = "1 = 1", ()


async def post(world, hall, season=SEASON):
    return await season_post(world.bot.database, hall.guild.id, season)


def fields(card):
    return {plain(one.name)[2:].strip(): plain(one.value) for one in card.fields}


async def games(world, hall, *results, day=0):
    """Settle a game of Munchkin a day. Each result lists its members from the winner down."""
    for nth, members in enumerate(results, day):
        players = [
            Player(one.id, one.name, f"user{seat}", one.name, seat, ALWAYS, seat + 1, won=not seat)
            for seat, one in enumerate(members)
        ]
        game = Summary(hall.guild.id, nth, Classic, int(1000 * (START + nth * DAY)), None, players, Calendar())
        await world.bot.database.write(*(await Settlement.of(world.bot.database, game, finished=True)).statements)


async def test_a_month_with_no_game_has_no_post(world, hall, ada, bo):
    await games(world, hall, (ada, bo))
    assert await post(world, hall, month_after(SEASON)) is None


async def test_showdowns_give_a_podium_an_upset_by_rating_a_rivalry_and_a_climb(world, hall, ada, bo):
    for winner, loser in ((ada, bo), (ada, bo), (bo, ada)):
        await beat(world, hall, winner, loser)
    card = await post(world, hall)
    assert card.text.startswith("👑 **Ada** is the champion.\n🃏 ")
    assert card.text.endswith("🥇 Ada · **2 pts**\n🥈 Bo · **1 pt**")
    assert "A podium, best first: Ada, 2 pts; Bo, 1 pt" in card.pictures[0].alt
    assert card.pictures[0].draw().startswith(b"\x89PNG")
    told = fields(card)
    assert told["The upset"].startswith("Bo, rated 907, beat Ada, rated 1093, at Showdown.\n🃏 ")
    assert told["The rivalry"].startswith("Ada met Bo 3 times, and came out ahead 2–1.")
    assert told["Most improved"].startswith("Ada gained ")
    assert "Showdown · Ada · +" in told["Each board's winner"]


async def test_its_button_opens_the_seasons_standings_in_private(world, hall, ada, bo):
    await world.moderator().slash(hall, "settings league", channel=hall)
    await games(world, hall, (ada, bo))
    await world.advance(30 * DAY)
    (posted,) = hall.messages
    assert "Overview · January 2040\n🥇 Ada" in (await bo.press(posted, "Full standings")).private
    assert posted.edits == 0


async def test_one_game_is_no_upset_rivalry_or_improvement(world, hall, ada, bo):
    await games(world, hall, (ada, bo))
    assert [*fields(await post(world, hall))] == ["Each board's winner"]


async def test_the_greatest_upset_is_kept_and_a_close_rivalry_beats_a_long_rout(world, hall, ada, bo):
    cy, di = world.members("Cy", "Di")
    await games(world, hall, *[(ada, bo)] * 3, *[(bo, ada)] * 3, *[(cy, di)] * 7)
    told = fields(await post(world, hall))
    assert told["The upset"].startswith("Bo beat Ada at Munchkin, after trailing 0–3 in their games.")
    assert told["The rivalry"].startswith("Ada and Bo met 6 times, and ended level at 3–3.")


async def test_a_season_tells_only_its_own_games_and_compares_them_with_the_last(world, hall, ada, bo):
    await games(world, hall, (ada, bo), (ada, bo), (bo, ada))
    await games(world, hall, *[(bo, ada)] * 3, *[(world.member("New"), ada)] * 4, day=31)
    told = fields(await post(world, hall, month_after(SEASON)))
    assert told["Most improved"].startswith("Bo scored 3 pts, up from 1 the month before.")
    assert told["The rivalry"].startswith("New met Ada 4 times, and came out ahead 4–0.")
    assert "The upset" not in told


async def test_equals_share_the_title_and_the_top_step(world, hall, ada, bo):
    await games(world, hall, (ada, bo), (bo, ada))
    card = await post(world, hall)
    assert "**Bo** and **Ada** share the title." in card.text
    assert card.text.count("🥇") == 2
    assert card.pictures[0].draw().startswith(b"\x89PNG")


async def test_games_alone_crown_nobody(world, hall, ada):
    await games(world, hall, (ada,))
    card = await post(world, hall)
    assert card.text.startswith("There is no champion")
    assert "Side by side: Ada, 1 game" in card.pictures[0].alt


@pytest.mark.parametrize("erased", [False, True])
async def test_a_barred_or_erased_member_is_in_no_part_of_it(world, hall, ada, bo, erased):
    await games(world, hall, (ada, bo), (ada, bo), (bo, ada))
    if erased:
        await world.bot.house.erasure.erase(ada.id)
    else:
        await world.bot.database.write(bars.put(hall.guild.id, bars.Bar(ada.id, None, 0)))
    card = await post(world, hall)
    assert "**Bo** is the champion" in card.text
    assert [*fields(card)] == ["Each board's winner"]
    assert "Ada" not in card.text + card.pictures[0].alt + card.fields[0].value


@pytest.mark.parametrize(("amount", "remarks"), [("chatty", 3), ("sparing", 1), ("silent", 0)])
async def test_the_jester_talks_as_much_as_the_server_likes(world, hall, ada, bo, amount, remarks):
    await world.moderator().slash(hall, "settings talk", amount=amount)
    await games(world, hall, (ada, bo), (ada, bo), (bo, ada))
    card = await post(world, hall)
    assert "".join([card.text, *fields(card).values()]).count("🃏") == remarks
    assert {"The upset", "The rivalry"} <= fields(card).keys()


async def test_the_fullest_post_fits_a_message_and_names_stay_text(world, hall):
    members = [world.member(f"{'*' * 20}{{name}}@<#{nth:02}>") for nth in range(12)]
    one, other = members[:2]
    await games(world, hall, (one, other), (one, other), (other, one))
    for member in members:
        book = Book(hall.guild.id, member.id, 0, 0, ALWAYS)
        level = [book.add(board, SEASON, 1000, 9, 9) for board in all_boards()] if member not in (one, other) else []
        await world.bot.database.write(book.enrol(member.name, ""), *level)
    card = await post(world, hall)
    assert limits.problems(payloads.message(card)) == []
    assert "and others share the title" in card.text
    assert "@<" not in "".join([card.text, *(field.value for field in card.fields)])


def test_every_line_is_short_has_its_names_and_waits_its_turn():
    for situation, lines in lines_of("season").items():
        assert max(map(len, lines)) <= LONGEST_LINE
        paired = situation.startswith(("upset", "rivalry"))
        words = {"name": "Ada"} | ({"rival": "Bo"} if paired else {})
        assert set(placeholders("season", situation)) <= words.keys()
        said = {remark(1, month_after(SEASON, nth), situation, words) for nth in range(len(lines))}
        assert len(said) == len(lines) >= 6
