"""A server's record of help and betrayal: what counts, its bound, and who may erase it."""

import json

import pytest

from bot.content.shipped import content_at
from bot.errors import StoreError
from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Fought, Met
from bot.games.munchkin.backstab.rules import Backstab
from bot.render.munchkin.backstab.trust import ServerTrust
from bot.sessions import play
from bot.sessions.notes import Reclaimed, SeatTaken, TimeCalled, Vacated
from bot.sessions.session import Person
from cogs.munchkin import store, trust
from tests.chat.munchkin_table import gather, mover


@pytest.fixture(autouse=True)
def goblins_and_false_friends(monkeypatch):
    monkeypatch.setattr("bot.sessions.opening.content_of", lambda _: content_at(Backstab, 1))
    monkeypatch.setattr(Content, "deck", lambda _: ["Goblin"])
    monkeypatch.setattr(Content, "trick_pile", lambda _: ["False Friend"] * 20)


def table_of(world, hall):
    return world.bot.house.tables.here(hall.id)


async def start(hall, *members):
    """Start a game, and return its members with the hero first."""
    await gather(hall, *members, rules="backstab")
    await members[0].press(hall.board, "Start")
    return sorted(members, key=lambda member: member is not mover(hall))


async def hire(world, hall, hero, helper, answers):
    """Play one fight, and stop the game."""
    async with world.bot.house.tables.change(table_of(world, hall)) as session:
        for member, move in [(hero, "draw"), *answers.items(), (hero, f"team:{session.seat_of(helper.id)}")]:
            play.move(session, Person(member.id, member.name), session.number, [move])
        session.end("stopped")
    await world.settle()


async def records(world, hall, *members):
    found = {one.id: await store.load_trust(world.bot.database, hall.guild.id, one.id) for one in members}
    return {user_id: record for user_id, record in found.items() if any(record)}


async def test_the_next_game_knows_a_revealed_betrayal_and_not_a_secret_one(world, hall, ada, bo, cy):
    hero, hired, unhired = await start(hall, ada, bo, cy)
    await hire(world, hall, hero, hired, dict.fromkeys((hired, unhired), "lay:False Friend"))
    await start(hall, ada, bo, cy)
    session = table_of(world, hall).session
    expected = {session.seat_of(hired.id): (0, 1)}
    assert session.attached[ServerTrust] == expected
    await world.restart()
    assert (await world.bot.house.tables.recall(session.id)).attached[ServerTrust] == expected


async def test_a_game_counts_once_when_its_hook_is_retried(world, hall, ada, bo):
    failures = [StoreError("Not now.")]

    async def flaky(database, session):
        if failures:
            raise failures.pop()
        return await trust.record(database, session)

    hero, helper = await start(hall, ada, bo)
    world.bot.house.tables.hooks.hooks["cogs.munchkin.trust"] = flaky
    await hire(world, hall, hero, helper, {helper: "help"})
    assert await records(world, hall, ada, bo) == {}
    await world.advance(60)
    await world.restart()
    assert await records(world, hall, ada, bo) == {helper.id: (1, 0)}


async def test_a_second_account_adds_only_so_much_and_buries_no_betrayal(world, hall, ada, bo, cy):
    await start(hall, ada, bo, cy)
    game = table_of(world, hall).id
    padding = [store.add_hires(game, 0, 2, store.HELPED * 30)] * 3
    await world.bot.database.write(store.add_hires(game, 0, 1, store.BETRAYED), *padding)
    assert await records(world, hall, ada) == {ada.id: (20, 1)}
    await world.bot.database.write(store.add_hires(game, 0, 2, store.BETRAYED))
    assert await records(world, hall, ada) == {ada.id: (19, 2)}


async def test_the_record_is_exported_and_stays_erased(world, hall, ada, bo):
    hero, helper = await start(hall, ada, bo)
    late = store.add_hires(table_of(world, hall).id, 0, 1, store.HELPED)
    await hire(world, hall, hero, helper, {helper: "help"})
    export = (await helper.slash(hall, "privacy export")).files[0].text
    assert '"hires": "h"' in json.dumps(json.loads(export))
    assert str(hero.id) not in export
    await world.bot.house.erasure.erase(helper.id)
    await world.bot.database.write(late)
    assert await records(world, hall, ada, bo) == {}


async def test_only_hires_between_members_who_play_in_person_count(world, hall, ada, bo):
    await gather(hall, ada, bo, rules="backstab")
    await ada.press(hall.board, "Add bot")
    await ada.press(hall.board, "Start")
    session = table_of(world, hall).session
    await world.bot.house.tables.end(table_of(world, hall), "stopped")
    await world.settle()
    hero, helper = session.seat_of(ada.id), session.seat_of(bo.id)
    bot = 3 - hero - helper

    def fight(hero=hero, helper=helper):
        return Met(hero, "Goblin"), Fought(hero, "Goblin", helper, [6], 9, 1, [], [], [])

    met, fought = fight()
    away, back, taken = Vacated(helper, left=False), Reclaimed(helper), SeatTaken(helper, 1, "Bot")
    counted = [fight(), (away, back, *fight()), (taken, *fight())]
    uncounted = [
        fight(hero=bot),
        fight(helper=bot),
        (away, *fight()),
        (away, met, back, fought),
        (Vacated(hero, left=False), *fight()),
        (*fight(), taken),
        (TimeCalled(), *fight()),
    ]
    for log in counted + uncounted:
        session.log = [*log]
        assert len(await trust.record(world.bot.database, session)) == (log in counted), log
