"""/game kick."""

import discord

from bot.chat.house import House
from bot.chat.transport.people import person_of
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.render import moderation as words
from bot.services import moderation


async def kick(house: House, reply: Reply, user: discord.User) -> None:
    table, member = house.tables.here(reply.channel_id), person_of(user.id, user.display_name, user.name)
    if user.bot:
        raise RefusedError("Only members can be kicked. In a lobby, Remove bot frees a bot's seat.")
    session = await moderation.kick(house.tables, table, reply.person, member.id)
    if session.game is None:  # A lobby has no log, so the channel itself is told who did it.
        await reply.send(words.kicked_from_lobby(reply.person, member), public=True)
    else:
        competition = session.fixture is not None or session.mode in house.organisers
        await reply.send(words.kicked_from_game(member, competition=competition))
