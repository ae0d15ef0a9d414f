"""The pool of quests, each week's draw, what counts towards one, and the card."""

from datetime import date, datetime

import pytest
from msgspec.structs import replace

from bot.errors import InputError
from bot.games.battle import events as battle
from bot.games.battle.gauntlet import Began
from bot.games.munchkin.backstab import events as backstab
from cogs.league.calendar import Calendar
from cogs.progress.quests.measuring import progress_made
from cogs.progress.quests.pool import check, pool
from cogs.progress.quests.week import draw, quests_of, week_ends, week_of
from tests.load.quests import MODES, parts, table_of

WEEK = "2031-01-06"
QUESTS = {quest.key: quest for quest in pool()}


def progress(key, log, seat, members=None):
    """Measure a scripted log. `members` has who holds each seat."""
    quest = QUESTS[key]
    played = parts(MODES[quest.game], "seed")[seat]
    return progress_made(quest, played._replace(log=log, session=table_of(members) if members else played.session))


def test_every_week_has_two_quests_to_do_alone_and_one_for_company():
    weeks = [quests_of(guild_id, WEEK) for guild_id in range(300)]
    assert {tuple(quest.company for quest in week) for week in weeks} == {(False, False, True)}
    assert all(len({quest.family for quest in week}) == 3 for week in weeks)
    assert {quest for week in weeks for quest in week} == set(pool())
    assert len(pool()) >= 30


def test_a_week_survives_the_loss_of_other_quests_and_the_arrival_of_dated_ones():
    drawn = quests_of(1, WEEK)
    new = [replace(quest, key=f"new_{quest.key}", since=date(2031, 1, 13)) for quest in pool()]
    kept = [quest for nth, quest in enumerate(pool()) if nth % 2 or quest in drawn]
    assert draw([*new, *reversed(kept)], 1, WEEK) == drawn
    assert any(quest in new for guild_id in range(9) for quest in draw([*new, *kept], guild_id, "2031-01-13"))


def test_a_week_turns_on_monday_in_the_servers_zone_and_never_turns_back():
    tokyo = Calendar("Asia/Tokyo")
    turn = datetime.fromisoformat("2031-01-13T00:00+09:00").timestamp()
    assert week_ends(tokyo, WEEK) == turn
    assert [week_of(tokyo, turn - 1), week_of(tokyo, turn)] == [WEEK, "2031-01-13"]
    assert week_of(Calendar("UTC", int(turn), "2031-01-13"), turn + 60) == "2031-01-13"


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"game": "chess"}, "odd has the unknown game .chess."),
        ({"deed": "heal"}, "unknown deed .heal.. It may have: finish, win, beat"),
        ({"details": ("fire",)}, "unknown detail .fire."),
        ({"key": "haggler"}, "two quests have the key haggler"),
    ],
)
def test_a_faulty_quest_is_refused_by_name(change, error):
    with pytest.raises(InputError, match=error):
        check([*pool(), replace(QUESTS["haggler"], **{"key": "odd"} | change)])


def test_a_pool_that_cannot_fill_a_week_is_refused():
    with pytest.raises(InputError, match="a quest with company"):
        check([quest for quest in pool() if not quest.company])


@pytest.mark.parametrize(("accepted", "attack", "made"), [(True, 9, 1), (False, 9, 0), (True, 5, 0)])
def test_a_counter_offer_counts_only_in_the_fight_that_it_wins(accepted, attack, made):
    monster = next(iter(parts(MODES["munchkin/backstab"], "seed")[0].game.content.monsters))
    met, fought = backstab.Met(0, monster), backstab.Fought(0, monster, 1, [3], attack, 5, [], [], [])
    log = [met, backstab.Replied(0, 1, "level", "coins", accepted), fought, met, fought]
    assert [progress("haggler", log, seat) for seat in (0, 1)] == [made, 0]


@pytest.mark.parametrize(("stage", "enemy", "made"), [(4, 0, 1), (4, 1, 0), (3, 0, 0)])
def test_a_roast_takes_fire_on_the_boss_and_a_win(stage, enemy, made):
    burnt = [Began(stage, (), []), battle.Struck(1, enemy, 1, "fire", 9, 2)]
    assert progress("roast", [*burnt, battle.Ended("party", 9)], 1) == made
    assert progress("roast", [*burnt, battle.Ended("enemies", 9)], 1) == 0


def test_a_host_who_plays_several_heroes_earns_with_each_but_wins_a_fight_once():
    log = [battle.Struck(1, 0, 1, "fire", 9, 0), battle.Ended("party", 1)]
    assert progress("playing_with_fire", log, 0, members=[0, 0, 0, 0]) == 1
    assert progress("playing_with_fire", log, 0, members=[0, 1, 0, None]) == 0
    assert progress("long_road", log, 0, members=[0, 0, 0, 0]) == 1


def test_a_quest_counts_only_its_own_game_and_company():
    played = parts(MODES["duel/showdown"], "seed")[0]
    assert progress_made(QUESTS["sparring_partners"], played) == 1
    assert progress_made(QUESTS["sparring_partners"], played._replace(company=False)) == 0
    assert progress_made(QUESTS["thick_as_thieves"], played) == 0


async def test_play_shows_the_weeks_quests_and_starts_their_games(world, hall, ada):
    card = (await ada.press((await ada.slash(hall, "play")).panel, "Quests")).panel
    week = week_of(Calendar(), world.bot.scheduler.now())
    for quest in quests_of(hall.guild.id, week):
        assert quest.text in card.text
        assert f"0/{quest.goal}" in card.text
    assert f"<t:{week_ends(Calendar(), week)}:R>" in card.text
    await ada.press(card, card.labels[0])
    assert "Join" in hall.board.labels
