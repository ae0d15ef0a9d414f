"""An entrant's controls at a hub that is under way: joining late, withdrawing, and the standings."""

from bot.chat.house import Click, Handler, House
from bot.errors import RefusedError
from bot.games.hub.rules import Hub
from bot.render.cards import RED, Button, Card
from bot.render.hub.standings import standings_card
from bot.services.competitions import entrants

_NOTHING_TO_LEAVE = "You have no games left in this competition, so there is nothing to withdraw from."
_WITHDRAWING = {
    False: "Withdraw? You forfeit any game that you are in, and keep your points. "
    "You can join again until the last round is paired.",
    True: "Withdraw? You forfeit any game that you are in, and you cannot come back into a knockout.",
}


async def _standings(house: House, click: Click) -> None:
    await click.reply.send(standings_card(await house.tables.recall(click.control.session), click.reply.person.id))


async def _enter(house: House, click: Click) -> None:
    await house.require_unbarred(click.reply)
    table, reply, organiser = house.clicked(click), click.reply, house.organisers[Hub]
    entry = await organiser.entry(reply, (await house.tables.committed(table)).options)
    async with house.tables.change(table) as session:
        organiser.check(reply, session.options, session.entrants_with(reply.person.id))
        entrants.join_late(session, reply.person, entry.pick)
    await reply.send("You are in. You play from the next round, and I will ping you when your table opens.")


async def _ask_to_withdraw(house: House, click: Click) -> None:
    session = await house.tables.committed(house.clicked(click))
    game, seats = entrants.rules_of(session), session.seats_of(click.reply.person.id)
    if not seats or game.status(seats[0]) != "in":
        raise RefusedError(_NOTHING_TO_LEAVE)
    buttons = [Button("withdraw-now", "Withdraw", RED), Button("play-on", "Stay in")]
    question = _WITHDRAWING[game.options.knockout]
    await click.reply.send(Card(content=question, rows=[buttons], session=session.id, number=session.number))


async def _withdraw(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        entrants.withdraw(session, click.reply.person)
    await click.reply.replace("You have withdrawn from the competition.")


VERBS: dict[str, Handler] = {
    "hub-standings": _standings,
    "enter": _enter,
    "withdraw": _ask_to_withdraw,
    "withdraw-now": _withdraw,
}
