"""/game leave and /game stop, which ask first when they would cost anyone rating or end a whole competition."""

from bot.chat.house import Click, Handler, House
from bot.chat.transport.reply import Reply
from bot.render.cards import RED, Button, Card
from bot.render.hub.manage import STOPPING
from bot.render.text import escape, listed
from bot.sessions import forfeits, lobby, play
from bot.sessions.session import Person, Session

_STOPPED = "The game is stopped, and the channel is free."
_LEAVING_COSTS = "⚠️ This game is rated. Leaving is a forfeit and **costs you rating**, and a bot plays on in your seat."
_STOPPING_COSTS = "⚠️ This game is rated. Stopping it is a forfeit and **costs you rating**."
_STOPPING_COSTS_OTHERS = "⚠️ This game is rated. Stopping it **costs {others} rating**, for being away or having left."
_STOPPING_COSTS_BOTH = f"{_STOPPING_COSTS} It also **costs {{others}} rating**, for being away or having left."


def _question(session: Session, warning: str, verb: str, label: str) -> Card:
    buttons = [Button(verb, label, RED), Button("play-on", "Keep playing")]
    return Card(content=warning, rows=[buttons], session=session.id)


def _stop_question(session: Session, stopper: Person, losers: list[Person]) -> Card:
    others = listed(escape(one.name) for one in losers if one.id != stopper.id)
    if all(one.id != stopper.id for one in losers):
        return _question(session, _STOPPING_COSTS_OTHERS.format(others=others), "concede", "Stop the game")
    warning = _STOPPING_COSTS_BOTH.format(others=others) if others else _STOPPING_COSTS
    return _question(session, warning, "concede", "Stop and forfeit")


def _farewell(house: House, session: Session, person: Person) -> str:
    """Say what leaving will mean for a member."""
    seats = session.seats_of(person.id)
    if fixture := session.fixture:
        return (
            "You have left the table, and forfeited this game. "
            f"To leave the whole competition, press **Withdraw** in <#{fixture.hub_channel}>."
        )
    if session.game and session.mode in house.organisers:
        return "You have left the competition, and forfeit any game of it that you are in."
    if session.game and seats and session.mode.pageant:
        return (
            "You have left the table. Your fighter stays in the draw, but it counts as a forfeit: "
            "you earn no win and no points, however far the fighter goes."
        )
    return "You have left the table."


async def leave(house: House, reply: Reply) -> None:
    table = house.tables.here(reply.channel_id)
    session = await house.tables.committed(table)
    if await forfeits.leaving_costs_rating(house.database, session, reply.person, house.tables.now()):
        await reply.send(_question(session, _LEAVING_COSTS, "forfeit", "Leave and forfeit"))
        return
    async with house.tables.change(table) as session:
        farewell = _farewell(house, session, reply.person)
        lobby.leave(session, reply.person)
    await reply.send(farewell)


async def stop(house: House, reply: Reply) -> None:
    table = house.tables.here(reply.channel_id)
    session = await house.tables.committed(table)
    session.require_host(reply.person, "stop the game")
    if session.game and session.mode in house.organisers:
        await reply.send(_question(session, STOPPING, "concede", "Stop the competition"))
        return
    if losers := await forfeits.losers_by_stopping(house.database, session, reply.person, house.tables.now()):
        await reply.send(_stop_question(session, reply.person, losers))
        return
    reply.acknowledge_with(_STOPPED)
    async with house.change(table, reply) as session:
        play.stop(session, reply.person)


async def _forfeit(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        lobby.leave(session, click.reply.person)
    await click.reply.replace("You have left the table, and forfeited the game.")


async def _concede(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        play.stop(session, click.reply.person)
    await click.reply.replace(_STOPPED)


async def _play_on(_: House, click: Click) -> None:
    await click.reply.replace("Nothing has changed.")


VERBS: dict[str, Handler] = {"forfeit": _forfeit, "concede": _concede, "play-on": _play_on}
