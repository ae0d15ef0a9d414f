"""Which language each server, channel and member is spoken to in."""

import discord

from bot.chat.transport.reply import Reply
from bot.language import ENGLISH, languages, nearest
from bot.store import servers as sql
from bot.store.database import Database

SERVER = 0
"""Stands for a channel's id in the setting of a whole server."""


class Languages:
    """Every server's choices of language, held in memory so that no click waits for a query."""

    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database
        self._chosen: dict[int, dict[int, str]] = {}

    async def load(self) -> None:
        for guild_id, channel_id, code in await sql.load_languages(self._database):
            if code in languages():
                self._chosen.setdefault(guild_id, {})[channel_id] = code

    def chosen(self, guild_id: int) -> dict[int, str]:
        """Return what a server has set, by channel id or `SERVER`."""
        return self._chosen.get(guild_id, {})

    def of(self, guild_id: int, channel_id: int | None = None) -> str:
        """Return the language of public messages in a server, or in one of its channels or threads."""
        chosen = self.chosen(guild_id)
        if chosen and channel_id:
            guild = self._client.get_guild(guild_id)
            thread = guild.get_thread(channel_id) if guild else None
            if code := chosen.get(thread.parent_id if thread else channel_id):
                return code
        return chosen.get(SERVER, ENGLISH)

    def around(self, reply: Reply) -> str:
        """Return the language of public messages where a member is, even in a thread that is not cached."""
        return self.of(reply.guild_id, reply.parent_id or reply.channel_id)

    def of_member(self, interaction: discord.Interaction) -> str:
        """Return the language of private answers to an interaction."""
        return nearest(interaction.locale.value) or self.of(interaction.guild_id or 0, interaction.channel_id)

    async def choose(self, guild_id: int, channel_id: int, code: str) -> None:
        await self._database.write(sql.put_language(guild_id, channel_id, code))
        self._chosen.setdefault(guild_id, {})[channel_id] = code

    async def joined(self, guild: discord.Guild) -> None:
        """Start a server in its own locale, unless it chose before. This applies at once, ahead of its welcome."""
        code = self.chosen(guild.id).get(SERVER) or nearest(guild.preferred_locale.value)
        if code and code != ENGLISH:
            self._chosen.setdefault(guild.id, {})[SERVER] = code
            await self.choose(guild.id, SERVER, code)

    async def clear(self, guild_id: int, channel_id: int) -> None:
        """Let a channel follow its server again."""
        if channel_id in self.chosen(guild_id):
            await self._database.write(sql.delete_language(guild_id, channel_id))
            self.chosen(guild_id).pop(channel_id, None)
