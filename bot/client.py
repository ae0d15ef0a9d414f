"""Lists the plugins, and starts and stops the services."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

import discord
import yarl
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat import gateway_events
from bot.chat.art import CardArt
from bot.chat.commands import Tree, reply_to
from bot.chat.house import House, Plugin, install
from bot.chat.interactions import controls
from bot.chat.transport import deadlines, patches
from bot.chat.transport.api import Api
from bot.chat.transport.payloads import Json
from bot.chat.transport.registration import Registration
from bot.errors import StoreError
from bot.settings import Settings
from bot.timing.scheduler import Scheduler


def load(module: str) -> Plugin:
    plugin: Plugin = import_module(module).PLUGIN
    return plugin


PLUGINS = (
    controls.PLUGIN,
    gateway_events.PLUGIN,
    load("cogs.play.plugin"),
    load("cogs.settings.plugin"),
    load("cogs.language.plugin"),
    load("cogs.munchkin.plugin"),
    load("cogs.tournament.plugin"),
    load("cogs.duel.plugin"),
    load("cogs.battle.plugin"),
    load("cogs.daily.plugin"),
    load("cogs.league.plugin"),
    load("cogs.seasons.plugin"),
    load("cogs.competition.plugin"),
    load("cogs.cup.plugin"),
    load("cogs.watch.plugin"),
    load("cogs.replay.plugin"),
    load("cogs.follow.plugin"),
    load("cogs.meeting.plugin"),
    load("cogs.seats.plugin"),
    load("cogs.welcome.plugin"),
    load("cogs.announcements.plugin"),
    load("cogs.progress.plugin"),
    load("cogs.moderation.plugin"),
    load("cogs.privacy.plugin"),
    load("cogs.jester.plugin"),  # After the commit hooks whose remarks he must remember.
)
"""Every feature. This is the order of games in menus, of commit hooks and of events' subscribers."""
install(PLUGINS)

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
        install(plugins)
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

    async def add_commands(self) -> None:
        for cog in (cog for plugin in self._plugins for cog in plugin.cogs):
            await self.add_cog(cog(self.house))

    async def setup_hook(self) -> None:
        await self.database.open()
        if self.shard_count is None:  # Asked here, since discord.py's own asking would ignore a gateway proxy.
            self.shard_count = (await self.http.get_bot_gateway())[0]
        patches.install(self)
        await self.add_commands()
        if self._acts_for_all:
            await self._registration.register()
        self.art.start()
        await self.house.delivery.resume()
        for service in self.house.services.values():
            await service.start()
        await self.house.tables.hooks.resume(self.scheduler)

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
            for service in self.house.services.values():
                await service.stop()
            await self.scheduler.drain(DRAIN_SECONDS)
            await super().close()
            with suppress(StoreError):
                await self.database.flush()
            await self.database.close()
