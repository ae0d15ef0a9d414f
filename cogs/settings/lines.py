"""/settings lines."""

import asyncio

import discord
from discord import app_commands
from msgspec import json

from bot.chat.opening import download
from bot.chat.transport.reply import Reply
from bot.content import lines as files
from bot.content.text import encoding_note
from bot.errors import InputError
from bot.render.cards import Card, File
from bot.render.registry import LOOKS
from bot.render.text import counted, escape
from bot.sessions.preferences import server_of
from bot.store import servers
from cogs.settings.group import SETTINGS, SettingsCommands, manager_reply

TOPICS = [look.topic for look in LOOKS.values()]


class LineCommands(SettingsCommands):
    """A server's own lines for the Jester."""

    @SETTINGS.command(description="Teach the Jester your own lines; with no option, get the file to fill in")
    @app_commands.describe(file="Your lines, which replace any earlier ones", clear="Forget your lines")
    async def lines(
        self, interaction: discord.Interaction, file: discord.Attachment | None = None, clear: bool = False
    ) -> None:
        reply, database = manager_reply(interaction), self.house.database
        if file and clear:
            raise InputError("Give either a file or clear, not both.")
        if file:
            await self._learn(reply, file)
        elif clear:
            await database.write(servers.drop_lines(reply.guild_id))
            await self._show(reply, "🃏 I have forgotten your lines.")
        else:
            self.house.limits.check("file", reply)
            await self._send_template(reply, "🃏 Here are the situations in which I speak.")

    async def _learn(self, reply: Reply, file: discord.Attachment) -> None:
        self.house.limits.check("upload", reply)
        data = await download(file, files.MOST_BYTES, "file of lines")
        try:
            lines = await asyncio.to_thread(files.read_lines, data, TOPICS)
        except files.ShapeError as error:
            await self._send_template(reply, escape(str(error)))
            return
        news = [f"🃏 I have learned {counted(files.count(lines), 'line')}."]
        if note := await asyncio.to_thread(encoding_note, data):
            every = (line for situations in lines.values() for some in situations.values() for line in some)
            # The line with the most letters outside ASCII shows a wrong guess best.
            sample = max(every, key=lambda line: sum(not letter.isascii() for letter in line))
            news += [f"⚠️ {note} I read one line as:", f"> {escape(sample)}"]
        await self.house.database.write(servers.put_lines(reply.guild_id, reply.person.id, json.encode(lines).decode()))
        await self._show(reply, "\n".join(news))

    async def _send_template(self, reply: Reply, why: str) -> None:
        text = files.template(TOPICS, (await server_of(self.house.database, reply.guild_id)).lines)
        how = "Write your lines under the situations in this template, and send it back with `/settings lines file:`."
        await reply.send(Card(content=f"{why}\n{how}", files=[File("jester-lines.toml", text.encode())]))
