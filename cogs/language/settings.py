"""/settings language, with its line in /settings show and its section in the set-up panel."""

import discord
from discord import app_commands

from bot.chat.commands import HALLS, Channels, Chosen
from bot.chat.events import ChannelGone, ListingSettings
from bot.chat.house import Click, House
from bot.chat.languages import SERVER
from bot.chat.settings import SettingsCog, manager_reply, settings_group
from bot.chat.setup import SAVED, Section, SettingUp
from bot.errors import RefusedError
from bot.language import languages, own_name, tr
from bot.render.cards import Choice, Select

KEY = "language"
MOST_CHANNELS = 25


def _described(house: House, guild_id: int) -> str:
    chosen = house.languages.chosen(guild_id)
    channels = [f"<#{one}> {own_name(code)}" for one, code in chosen.items() if one != SERVER]
    return " · ".join([own_name(house.languages.of(guild_id)), *channels])


def list_settings(house: House, event: ListingSettings) -> None:
    event.lines[tr("Language")] = _described(house, event.guild_id)


def add_section(house: House, event: SettingUp) -> None:
    current = house.languages.of(event.reply.guild_id)
    choices = [Choice(code, own_name(code), chosen=code == current) for code in languages()]
    menu = Select(KEY, tr("Choose the language of public messages"), choices)
    event.sections.append(Section(KEY, "🌐 " + tr("Language"), own_name(current), [menu], order=95))


async def choose(house: House, click: Click) -> None:
    if click.value not in languages():
        raise RefusedError("I do not speak that language. Choose one from the menu.")
    await house.languages.choose(click.reply.guild_id, SERVER, click.value)


async def forget(house: House, event: ChannelGone) -> None:
    if event.channel_id:
        await house.languages.clear(event.guild_id, event.channel_id)


class LanguageCommands(SettingsCog):
    """Sets a server's language: its own locale when the bot joins, and then what a manager asks for."""

    settings = settings_group()

    @SettingsCog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.house.languages.joined(guild)

    @settings.command(name="language", description="Choose the language of public messages")
    @app_commands.describe(
        language="Private answers follow each member's own language",
        channel="Only this channel and its threads (default: the whole server)",
    )
    @app_commands.choices(language=[app_commands.Choice(name=own_name(code), value=code) for code in languages()])
    async def language(
        self,
        interaction: discord.Interaction,
        language: str,
        channel: app_commands.Transform[Chosen, Channels(*HALLS, discord.ChannelType.forum)] | None = None,
    ) -> None:
        reply, spoken = manager_reply(interaction), self.house.languages
        async with self._changing:
            if channel is None:
                await spoken.choose(reply.guild_id, SERVER, language)
            elif language == spoken.of(reply.guild_id):
                await spoken.clear(reply.guild_id, channel.id)
            elif len(spoken.chosen(reply.guild_id).keys() - {SERVER, channel.id}) >= MOST_CHANNELS:
                raise RefusedError(
                    "At most {most} channels can have a language of their own. Give one the server's language first.",
                    most=MOST_CHANNELS,
                )
            else:
                await spoken.choose(reply.guild_id, channel.id, language)
        await self._show(reply, tr(SAVED))
