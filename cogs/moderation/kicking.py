"""/game kick, which asks first."""

import discord
from discord import app_commands

from bot.chat.commands import HouseCog, game_group, reply_to
from bot.chat.house import Click, Handler, House
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.games.registry import RULESETS
from cogs.competition.service import rulings
from cogs.moderation import cards as words
from cogs.moderation import service as moderation
from cogs.play.quitting import question


async def ask(house: House, reply: Reply, user: discord.User) -> None:
    session = await house.tables.committed(house.tables.here(reply.channel_id))
    if user.bot:
        raise RefusedError("Only members can be kicked. In a lobby, Remove bot frees a bot's seat.")
    await rulings.require_may_kick(house.tables, session, reply.person, user.id)
    member = moderation.check_kick(session, reply.person, user.id)
    competition = session.fixture is not None or (session.game is not None and not RULESETS[session.mode].listed)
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


class KickCog(HouseCog):
    """/game kick."""

    game = game_group()

    @game.command(description="Take a member's seat away for good (moderator; the host too, in a lobby)")
    @app_commands.describe(member="Whom to kick")
    async def kick(self, interaction: discord.Interaction, member: discord.User) -> None:
        await ask(self.house, reply_to(interaction), member)
