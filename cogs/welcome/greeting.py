"""Welcomes each new server once, through failed calls, kills and restarts."""

from functools import partial

import discord

from bot.chat import setup
from bot.chat.commands import HouseCog
from bot.chat.house import House
from bot.chat.transport import payloads, permissions
from bot.chat.transport.api import CallError, FailureKind
from bot.chat.transport.custom_ids import custom_id
from bot.chat.transport.rate_limit import Rank
from bot.language import later, speaking
from bot.render.cards import Button
from cogs.league.news import News
from cogs.welcome import cards, store
from cogs.welcome.store import Welcome

SET_UP = Button(setup.VERB, later("Set up"), emoji="⚙️")


async def _may_have_arrived(house: House, guild_id: int, welcome: Welcome) -> bool:
    """Look for a welcome that is in doubt. Where history cannot be read, none is better than two."""
    if not permissions.reads_history(house.api.client, guild_id, welcome.channel_id):
        return True
    return any(
        control.get("custom_id") == custom_id(0, 0, SET_UP.action)
        for message in await house.api.own_messages(welcome.channel_id, Rank.SHOW, welcome.after_id)
        for row in message.get("components", ())
        for control in row["components"]
    )


async def _send(house: House, guild_id: int, channel_id: int) -> None:
    if permissions.if_writable(house.api.client, guild_id, channel_id) is not None:
        with speaking(house.languages.of(guild_id, channel_id)):
            card = cards.welcome([cards.PLAY, SET_UP] if cards.PLAY.action in house.handlers else [SET_UP])
        await house.api.send(channel_id, Rank.SHOW, payloads.message(card), payloads.nonce(f"{guild_id}:welcome"))


async def greet(house: House, guild_id: int) -> None:
    """Post the welcome in the system channel, unless that has been done. A failure worth another try is raised."""
    welcome = await store.load(house.database, guild_id)
    in_doubt = welcome is not None
    if welcome is None:
        guild = house.api.client.get_guild(guild_id)
        if guild is None or (channel := guild.system_channel) is None:
            return
        welcome = Welcome(channel.id, channel.last_message_id or 0)
        await store.save(house.database, guild_id, welcome)
    if not welcome.pending:
        return
    try:
        if not (in_doubt and await _may_have_arrived(house, guild_id, welcome)):
            await _send(house, guild_id, welcome.channel_id)
    except CallError as error:
        if error.kind is FailureKind.TEMPORARY:
            raise
    await store.save(house.database, guild_id, welcome._replace(pending=0))


class GreetingCog(HouseCog):
    """Greets a server as the bot joins it, and at start-up finishes any greeting that was cut short."""

    async def cog_load(self) -> None:
        for guild_id in await store.pending_servers(self.house.database):
            self._greet_soon(guild_id)

    @HouseCog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if guild.system_channel:
            self._greet_soon(guild.id)

    def _greet_soon(self, guild_id: int) -> None:
        self.house.service(News).run(guild_id, "its welcome", partial(greet, self.house, guild_id))
