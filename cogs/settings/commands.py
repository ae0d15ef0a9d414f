"""/settings show, and the subcommands that each set one thing about a server's tables."""

from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice
from msgspec.structs import replace

from bot.chat.commands import TURNS, Channels, Chosen
from bot.chat.house import House
from bot.chat.settings import SettingsCog, manager_reply, settings_group
from bot.errors import RefusedError
from bot.games.registry import modes_of
from bot.render.look import look_of
from bot.render.text import duration
from bot.sessions.preferences import Preferences, Tempo
from cogs.settings.channels import KINDS, with_channel
from cogs.settings.overview import TALKS, choosable_games

GameChannel = app_commands.Transform[Chosen, Channels(*KINDS)]


class TableCommands(SettingsCog):
    """How tables run, and where they may open."""

    settings = settings_group()

    def __init__(self, house: House) -> None:
        super().__init__(house)
        choices = [
            Choice(name=f"{look_of(mode).title}: {look_of(mode).variant}", value=f"{game}/{rules}")
            for game in choosable_games()
            for rules, mode in modes_of(game).items()
        ]
        app_commands.choices(default=choices)(self.rules)  # Only now is every plugin's ruleset known.

    async def _change_tables(self, interaction: discord.Interaction, **values: Any) -> None:
        await self._change(interaction, lambda chosen: replace(chosen, table=replace(chosen.table, **values)))

    @settings.command(description="Show every setting")
    async def show(self, interaction: discord.Interaction) -> None:
        await self._show(manager_reply(interaction))

    @settings.command(description="How long a player has for a move")
    @app_commands.describe(time="Up to a day, for slow games")
    @app_commands.choices(time=[Choice(name="default", value=0), *(Choice(name=duration(n), value=n) for n in TURNS)])
    async def turn(self, interaction: discord.Interaction, time: int) -> None:
        await self._change(interaction, lambda chosen: replace(chosen, turn_seconds=time or None))

    @settings.command(description="How fast shows, enemies and bots play")
    @app_commands.describe(speed="slow doubles the pauses, and fast halves them")
    async def pace(self, interaction: discord.Interaction, speed: Tempo) -> None:
        await self._change_tables(interaction, pace=speed)

    @settings.command(description="Whether I ping players who are slow to move, or invited")
    @app_commands.describe(on="False pings only the cup's role, and entrants whose table opens")
    async def pings(self, interaction: discord.Interaction, on: bool) -> None:
        await self._change_tables(interaction, pings=on)

    @settings.command(description="The rules that a game opens with")
    @app_commands.describe(default="A game and its rules")
    async def rules(self, interaction: discord.Interaction, default: str) -> None:
        game, rules = default.split("/")
        await self._change(interaction, lambda chosen: replace(chosen, rules=chosen.rules | {game: rules}))

    @settings.command(description="How much the Jester talks outside tournaments")
    @app_commands.describe(amount="What he says")
    @app_commands.choices(amount=[Choice(name=f"{talk}: {what}", value=talk) for talk, what in TALKS.items()])
    async def talk(self, interaction: discord.Interaction, amount: str) -> None:
        await self._change_tables(interaction, talk=amount)

    channels = app_commands.Group(name="channels", description="Where games may start", parent=settings)

    @channels.command(description="Allow games in a channel and its threads, and only in those so allowed")
    @app_commands.describe(channel="The channel to allow")
    async def add(self, interaction: discord.Interaction, channel: GameChannel) -> None:
        await self._change(interaction, partial(with_channel, self.house, channel.guild_id, channel.id))

    @channels.command(description="Take a channel off the list; with none left, games may start anywhere")
    @app_commands.describe(channel="The channel to take off")
    async def remove(self, interaction: discord.Interaction, channel: GameChannel) -> None:
        def change(chosen: Preferences) -> Preferences:
            if channel.id not in chosen.channels:
                raise RefusedError(
                    "That channel is not listed. To keep games out of it, add the ones that they may use."
                )
            return replace(chosen, channels=tuple(one for one in chosen.channels if one != channel.id))

        await self._change(interaction, change)

    @channels.command(description="Let games start in any channel")
    async def clear(self, interaction: discord.Interaction) -> None:
        await self._change(interaction, lambda chosen: replace(chosen, channels=()))
