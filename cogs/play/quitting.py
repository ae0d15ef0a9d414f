"""/game leave and /game stop. Neither can be taken back, so once play has begun both ask first."""

import discord

from bot.chat.commands import HouseCog, game_group, reply_to
from bot.chat.events import Quitting
from bot.chat.house import Click, Handler, House
from bot.chat.transport.reply import Reply
from bot.language import later, tr
from bot.render.boards import question_card
from bot.render.cards import Card
from bot.sessions import lobby, overtime, play
from bot.sessions.live.tables import Table
from bot.sessions.policy import policy_of
from bot.sessions.session import Person, Session

_STOPPED = later("The game is stopped, and the channel is free.")


def _question(asked: Quitting, usual_text: str, action: str, label: str) -> Card:
    return question_card(asked.session, "\n".join([asked.text or usual_text, *asked.warnings]), action, label)


def _leaving(session: Session, seats: list[int]) -> str:
    """Say what leaving would mean for the member in these seats."""
    game = session.game
    if session.mode.pageant:
        return tr("Leave the tournament? Your fighter stays in the draw, but cannot be crowned and earns you nothing.")
    if game is None or not set(seats) & set(game.playing()):
        return tr("Leave the table? You have no more moves to make, so your result stands.")
    if game.can_resign(seats[0]):
        return tr("Resign? The game ends at once, and your opponent wins it.")
    return tr("Leave the game? A bot plays on in your seat, you cannot come back, and it counts as a forfeit.")


def _stopping(session: Session, stopper: Person) -> str:
    """Say what stopping would mean, for the stopper and for others."""
    if not play.has_rival(session, stopper):
        return tr("Stop the game? It ends for everyone, and nobody wins it.")
    if any(map(play.game_of(session).can_resign, session.seats_of(stopper.id))):
        return tr("Stop the game? You are playing in it, so that is resigning, and your opponent wins.")
    return tr("Stop the game? Others are still at the table, so you leave it, and bots finish it at once.")


async def _ask_to_stop(house: House, reply: Reply, table: Table) -> Quitting:
    session = await house.tables.committed(table)
    session.require_host(reply.person, later("stop the game"))
    return await house.events.ask(Quitting(reply, session, stopping=True))


class QuittingCog(HouseCog):
    """The commands that end a member's part in a game, or the whole of it."""

    game = game_group()

    @game.command(description="Give up your seat; in a game of two, that is resigning")
    async def leave(self, interaction: discord.Interaction) -> None:
        reply, house = reply_to(interaction), self.house
        table = house.tables.here(reply.channel_id)
        session = await house.tables.committed(table)
        if (session.game or policy_of(session).drawn) and (seats := session.seats_of(reply.person.id)):
            asked = await house.events.ask(Quitting(reply, session, stopping=False))
            await reply.send(asked.card or _question(asked, _leaving(session, seats), "forfeit", tr("Leave")))
            return
        async with house.tables.change(table) as session:
            lobby.leave(session, reply.person)
        await reply.send(tr("You have left the table."))

    @game.command(description="End the game (host or moderator)")
    async def stop(self, interaction: discord.Interaction) -> None:
        reply, house = reply_to(interaction), self.house
        table = house.tables.here(reply.channel_id)
        asked = await _ask_to_stop(house, reply, table)
        if asked.card or asked.session.game:
            await reply.send(
                asked.card or _question(asked, _stopping(asked.session, reply.person), "concede", tr("Stop"))
            )
            return
        reply.acknowledge_with(tr(_STOPPED))
        async with house.change(table, reply) as session:
            lobby.require_lobby(session)
            play.stop(session, reply.person)


async def _forfeit(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        lobby.leave(session, click.reply.person)
    await click.reply.replace(
        tr("You have left the competition.") if session.mode.hub else tr("You have left the table.")
    )


async def _concede(house: House, click: Click) -> None:
    person, table = click.reply.person, house.clicked(click)
    await _ask_to_stop(house, click.reply, table)
    async with house.tables.change(table) as session:
        session.require_host(person, later("stop the game"))
        if play.has_rival(session, person) and not session.mode.hub:
            await overtime.concede(session, person)
        else:
            play.stop(session, person)
    await click.reply.replace(tr(_STOPPED))


VERBS: dict[str, Handler] = {
    "forfeit": _forfeit,
    "concede": _concede,
    "play-on": lambda _, click: click.reply.replace(tr("Nothing has changed.")),
}
