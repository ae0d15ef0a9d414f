"""An entrant's controls once a competition is under way: Ready, joining late, withdrawing and the standings."""

from contextlib import suppress

from bot.chat.events import Admitting
from bot.chat.house import Click, Handler, House
from bot.chat.transport import payloads
from bot.chat.transport.api import CallError
from bot.chat.transport.rate_limit import Rank
from bot.errors import RefusedError
from bot.language import speaking, tr
from cogs.competition.cards.manage import withdrawing
from cogs.competition.cards.ready import call
from cogs.competition.cards.standings import standings_card
from cogs.competition.organiser import HubOrganiser
from cogs.competition.rules.hub import NOTHING_TO_LEAVE
from cogs.competition.service import entrants, over_days, ready


async def _ready(house: House, click: Click) -> None:
    person, now = click.reply.person, int(house.tables.now())
    called = []
    async with house.change(house.clicked(click), click.reply) as session:
        if session.fixture and session.fixture.deadline:
            called = over_days.press(session, person, now)
        else:
            ready.press(session, person)
        session.recognise(person)
    if called:
        with speaking(session.language):
            body = payloads.message(call(called, now + over_days.READY_SECONDS))
        nonce = payloads.nonce(f"ready {session.id} {person.id} {now}")
        with suppress(CallError):  # Ready counts with or without its ping.
            await house.api.send(session.channel_id, Rank.PROMPT, body, nonce)


async def _standings(house: House, click: Click) -> None:
    await click.reply.send(standings_card(await house.tables.recall(click.control.session), click.reply.person.id))


async def _enter(house: House, click: Click) -> None:
    await house.events.ask(Admitting(click.reply))
    table, reply, organiser = house.clicked(click), click.reply, HubOrganiser(house)
    entry = await organiser.entry(reply, (await house.tables.committed(table)).options)
    async with house.tables.change(table) as session:
        organiser.check(reply, session.options, session.entrants_with(reply.person.id))
        entrants.join_late(session, reply.person, entry.pick)
    await reply.send(tr("You are in. You play from the next round, and I will ping you when your table opens."))


async def _ask_to_withdraw(house: House, click: Click) -> None:
    session = await house.tables.committed(house.clicked(click))
    game, seats = entrants.rules_of(session), session.seats_of(click.reply.person.id)
    if not seats or game.status(seats[0]) != "in":
        raise RefusedError(NOTHING_TO_LEAVE)
    await click.reply.send(withdrawing(session))


async def _withdraw(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        entrants.withdraw(session, click.reply.person)
    await click.reply.replace(tr("You have withdrawn from the competition."))


VERBS: dict[str, Handler] = {
    "ready": _ready,
    "hub-standings": _standings,
    "enter": _enter,
    "withdraw": _ask_to_withdraw,
    "withdraw-now": _withdraw,
}
