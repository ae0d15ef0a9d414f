"""Lists the plugins, and starts and stops the services."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import discord
import yarl
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat.art import CardArt
from bot.chat.commands import Tree, reply_to
from bot.chat.house import House, Plugin
from bot.chat.interactions import controls
from bot.chat.transport import deadlines, patches
from bot.chat.transport.api import Api
from bot.chat.transport.payloads import Json
from bot.chat.transport.registration import Registration
from bot.errors import StoreError
from bot.sessions.scheduler import Scheduler
from bot.settings import Settings
from cogs import (
    battle,
    champion_role,
    competition,
    daily,
    duel,
    events,
    game,
    jester,
    league,
    moderation,
    munchkin,
    play,
    privacy,
    replay,
    seasons,
    settings,
    tips,
    tournament,
    watch,
)

PLUGINS = (
    controls.PLUGIN,
    events.PLUGIN,
    play.PLUGIN,
    tips.PLUGIN,
    game.PLUGIN,
    replay.PLUGIN,
    watch.PLUGIN,
    munchkin.PLUGIN,
    tournament.PLUGIN,
    battle.PLUGIN,
    daily.PLUGIN,
    duel.PLUGIN,
    league.PLUGIN,
    seasons.PLUGIN,
    champion_role.PLUGIN,
    competition.PLUGIN,
    jester.PLUGIN,
    moderation.PLUGIN,
    privacy.PLUGIN,
    settings.PLUGIN,
)
COGS = tuple(plugin.cog for plugin in PLUGINS if plugin.cog)
"""The cogs that are always added. A cog that needs no plugin may be listed here instead."""
CALLS_PER_SECOND = 48
DRAIN_SECONDS = 10


def point_at(settings: Settings) -> None:
    """Set discord.py's addresses, which it keeps for the whole process."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if settings.api_url:
        Route.BASE = settings.api_url.rstrip("/")
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


class Jester(commands.AutoShardedBot):
    """The bot. Whoever runs it also runs `scheduler`, so that a test or the demo can own the time.

    A `now` of the caller's own measures durations too, unless a `monotonic` clock comes with it.
    """

    def __init__(
        self,
        settings: Settings,
        now: Callable[[], float] = time.time,
        calls_per_second: float = CALLS_PER_SECOND,
        plugins: Sequence[Plugin] = PLUGINS,
        monotonic: Callable[[], float] | None = None,
        **options: Any,
    ) -> None:
        point_at(settings)
        if settings.shard_ids:
            options["shard_ids"] = list(settings.shard_ids)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_messages=True, emojis_and_stickers=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=settings.shard_count,
            max_ratelimit_timeout=deadlines.LONGEST_RATE_LIMIT_SECONDS,
            **options,
        )
        deadlines.install(self.http)
        self.settings, self._registration = settings, Registration(self.tree, settings.guild_id)
        self.scheduler = Scheduler(now, monotonic or (time.monotonic if now is time.time else now))
        api = Api(self, calls_per_second * settings.shards.share, self._server_of, self.scheduler.steady)
        self.house = House(api, settings, self.scheduler, plugins)
        self._acts_for_all = settings.serves(settings.guild_id or 0)  # True of exactly one process.
        self.art = CardArt(api, self.scheduler, uploads=self._acts_for_all)
        self.database, self.gateway = self.house.database, self.house.gateway
        self._plugins, self._stopping = plugins, False

    def _server_of(self, channel_id: int) -> int:
        if table := self.house.tables.by_channel.get(channel_id):
            return table.guild_id
        channel = self.get_channel(channel_id)  # This looks through every server.
        return channel.guild.id if isinstance(channel, discord.abc.GuildChannel | discord.Thread) else 0

    async def setup_hook(self) -> None:
        await self.database.open()
        if self.shard_count is None:  # Asked here, since discord.py's own asking would ignore a gateway proxy.
            self.shard_count = (await self.http.get_bot_gateway())[0]
        patches.install(self, self.gateway.too_late, self.house.on_click)
        for cog in dict.fromkeys([*COGS, *(plugin.cog for plugin in self._plugins if plugin.cog)]):
            await self.add_cog(cog(self.house))
        if self._acts_for_all:
            await self._registration.register()
        self.art.start()
        await self.house.follows.resume()
        await self.house.delivery.resume()
        await self.house.cups.resume()
        await self.house.competitions.resume()
        await self.house.tables.hooks.resume(self.scheduler)

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        if event_name != "socket_event_type":  # It comes before every event, and nothing listens for it.
            super().dispatch(event_name, *args, **kwargs)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if guild.id == self.settings.guild_id:  # Its commands could not be registered before the bot was invited.
            await self._registration.register()

    async def on_raw_ready(self, event: Json) -> None:
        self.scheduler.spawn(self._registration.servers_listed([int(guild["id"]) for guild in event["guilds"]]))

    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        if interaction.guild_id:
            self.house.retention.used_in(interaction.guild_id)
        await reply_to(interaction).conclude()
        if interaction.guild_id and "guild_id" in (interaction.data or {}):  # The command is that server's own.
            self.scheduler.spawn(self._registration.clear_server(interaction.guild_id))

    async def close(self) -> None:
        """Finish the work in hand, store where each board stands, and then disconnect."""
        if not self._stopping:
            self._stopping = True
            self.art.stop()
            await self.scheduler.drain(DRAIN_SECONDS)
            await super().close()
            with suppress(StoreError):
                await self.database.flush()
            await self.database.close()
