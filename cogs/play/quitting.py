"""/game leave and /game stop. Neither can be taken back, so once play has begun both ask first."""

from bot.chat.house import Click, Handler, House
from bot.chat.transport.reply import Reply
from bot.games.registry import RULESETS
from bot.render.cards import RED, Button, Card
from bot.render.text import escape, listed
from bot.sessions import lobby, overtime, play
from bot.sessions.session import Person, Session
from cogs.competition.cards import manage
from cogs.competition.service import rulings
from cogs.league import forfeits

_STOPPED = "The game is stopped, and the channel is free."
_RATED = "⚠️ This game is rated, so that **costs you rating**."


def question(session: Session, text: str, action: str, label: str) -> Card:
    """Ask before a step that cannot be taken back."""
    return Card(content=text, rows=[[Button(action, label, RED), Button("play-on", "Cancel")]], session=session.id)


def _leaving(house: House, session: Session, seats: list[int]) -> str:
    """Say what leaving would mean for the member in these seats."""
    game = session.game
    if fixture := session.fixture:
        return (
            "Leave this table? You forfeit this game, and stay in the competition. "
            f"**Withdraw** in <#{fixture.hub_channel}> leaves the whole of it."
        )
    if not RULESETS[session.mode].listed:
        return "Leave the competition? You forfeit any game that you are in, and cannot come back into a knockout."
    if session.mode.pageant:
        return "Leave the tournament? Your fighter stays in the draw, but cannot be crowned and earns you nothing."
    if game is None or not set(seats) & set(game.playing()):
        return "Leave the table? You have no more moves to make, so your result stands."
    if game.can_resign(seats[0]):
        return "Resign? The game ends at once, and your opponent wins it."
    return "Leave the game? A bot plays on in your seat, you cannot come back, and it counts as a forfeit."


async def _with_cost(house: House, session: Session, person: Person, text: str) -> str:
    costs = await forfeits.leaving_costs_rating(house.database, session, person, house.tables.now())
    return f"{text}\n{_RATED}" if costs else text


async def leave(house: House, reply: Reply) -> None:
    table = house.tables.here(reply.channel_id)
    session = await house.tables.committed(table)
    if (session.game or session.fixture) and (seats := session.seats_of(reply.person.id)):
        text = await _with_cost(house, session, reply.person, _leaving(house, session, seats))
        await reply.send(question(session, text, "forfeit", "Leave"))
        return
    async with house.tables.change(table) as session:
        lobby.leave(session, reply.person)
    await reply.send("You have left the table.")


async def _stopping(house: House, session: Session, stopper: Person) -> str:
    """Say what stopping would mean, for the stopper and for others."""
    if session.fixture:
        return "Stop this table? Its game is played again once. After a second stop, it is decided unplayed."
    if play.has_rival(session, stopper):
        if any(map(play.game_of(session).can_resign, session.seats_of(stopper.id))):
            text = "Stop the game? You are playing in it, so that is resigning, and your opponent wins."
        else:
            text = "Stop the game? Others are still at the table, so you leave it, and bots finish it at once."
        return await _with_cost(house, session, stopper, text)
    text = "Stop the game? It ends for everyone, and nobody wins it."
    if losers := await forfeits.losers_by_stopping(house.database, session, stopper, house.tables.now()):
        names = listed(escape(one.name) for one in losers)
        return f"{text}\n⚠️ This game is rated, so that **costs {names} rating**, for being away or having left."
    return text


async def stop(house: House, reply: Reply) -> None:
    table = house.tables.here(reply.channel_id)
    session = await house.tables.committed(table)
    rulings.require_may_stop(session, reply.person)
    await rulings.require_may_stop_table(house.tables, session, reply.person)
    if session.game and not RULESETS[session.mode].listed:
        await reply.send(manage.stopping(session, reply.person.id))
        return
    if session.game or session.fixture:
        await reply.send(question(session, await _stopping(house, session, reply.person), "concede", "Stop"))
        return
    reply.acknowledge_with(_STOPPED)
    async with house.change(table, reply) as session:
        lobby.require_lobby(session)
        play.stop(session, reply.person)


async def _forfeit(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        lobby.leave(session, click.reply.person)
    whole = not RULESETS[session.mode].listed
    await click.reply.replace("You have left the competition." if whole else "You have left the table.")


async def _concede(house: House, click: Click) -> None:
    person, table = click.reply.person, house.clicked(click)
    await rulings.require_may_stop_table(house.tables, await house.tables.committed(table), person)
    async with house.tables.change(table) as session:
        rulings.require_may_stop(session, person)
        if RULESETS[session.mode].listed and play.has_rival(session, person):
            await overtime.concede(session, person)
        else:
            rulings.stop(session, person)
    await click.reply.replace(_STOPPED)


async def _play_on(_: House, click: Click) -> None:
    await click.reply.replace("Nothing has changed.")


VERBS: dict[str, Handler] = {"forfeit": _forfeit, "concede": _concede, "play-on": _play_on}
