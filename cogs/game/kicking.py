"""/game kick, which asks first."""

import discord

from bot.chat.house import Click, Handler, House
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.render import moderation as words
from bot.services import moderation
from bot.services.competitions import rulings
from cogs.game.quitting import question


async def ask(house: House, reply: Reply, user: discord.User) -> None:
    session = await house.tables.committed(house.tables.here(reply.channel_id))
    if user.bot:
        raise RefusedError("Only members can be kicked. In a lobby, Remove bot frees a bot's seat.")
    await rulings.require_may_kick(house.tables, session, reply.person, user.id)
    member = moderation.check_kick(session, reply.person, user.id)
    competition = session.fixture is not None or (session.game is not None and session.mode in house.organisers)
    text = words.kick_question(member, started=session.game is not None, competition=competition)
    await reply.send(question(session, text, f"kick:{user.id}", "Kick"))


async def _kick(house: House, click: Click) -> None:
    reply, table, user_id = click.reply, house.clicked(click), int(click.value)
    await rulings.require_may_kick(house.tables, await house.tables.committed(table), reply.person, user_id)
    session, member = await moderation.kick(house.tables, table, reply.person, user_id)
    await reply.replace(words.kicked(member))
    if session.game is None:  # A lobby has no log, so the channel itself is told who did it.
        await reply.send(words.kicked_from_lobby(reply.person, member), public=True)


VERBS: dict[str, Handler] = {"kick": _kick}
