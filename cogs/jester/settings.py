"""/settings lines."""

import asyncio

import discord
from discord import app_commands

from bot.chat.events import ListingSettings
from bot.chat.house import House
from bot.chat.opening import download
from bot.chat.settings import SettingsCog, manager_reply, settings_group
from bot.chat.transport.reply import Reply
from bot.content import lines as files
from bot.content.shipped import lines_of
from bot.content.text import encoding_note
from bot.errors import InputError
from bot.games.registry import RULESETS
from bot.language import tr, trn
from bot.render.cards import Card, File
from bot.render.look import look_of
from bot.render.text import escape
from cogs.jester import store


def topics() -> list[str]:
    return [look_of(mode).topic for mode in RULESETS]


class LineCommands(SettingsCog):
    """A server's own lines for the Jester."""

    settings = settings_group()

    @settings.command(description="Teach the Jester your own lines; with no option, get the file to fill in")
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
            await database.write(store.drop_lines(reply.guild_id))
            await self._show(reply, tr("🃏 I have forgotten your lines."))
        else:
            self.house.limits.check("file", reply)
            await self._send_template(reply, tr("🃏 Here are the situations in which I speak."))

    async def _learn(self, reply: Reply, file: discord.Attachment) -> None:
        self.house.limits.check("upload", reply)
        data = await download(file, files.MOST_BYTES, "file of lines")
        try:
            lines = await asyncio.to_thread(files.read_lines, data, topics())
        except files.ShapeError as error:
            await self._send_template(reply, escape(str(error)))
            return
        news = [trn("🃏 I have learned {count} line.", "🃏 I have learned {count} lines.", files.count(lines))]
        if note := await asyncio.to_thread(encoding_note, data):
            every = (line for situations in lines.values() for some in situations.values() for line in some)
            # The line with the most letters outside ASCII shows a wrong guess best.
            sample = max(every, key=lambda line: sum(not letter.isascii() for letter in line))
            news += [f"⚠️ {note} " + tr("I read one line as:"), f"> {escape(sample)}"]
        await self.house.database.write(store.put_lines(reply.guild_id, reply.person.id, lines))
        await self._show(reply, "\n".join(news))

    async def _send_template(self, reply: Reply, why: str) -> None:
        text = files.template(topics(), await store.load_lines(self.house.database, reply.guild_id))
        how = tr(
            "Write your lines under the situations in this template, and send it back with `/settings lines file:`."
        )
        await reply.send(Card(content=f"{why}\n{how}", files=[File("jester-lines.toml", text.encode())]))


async def list_settings(house: House, event: ListingSettings) -> None:
    lines = await store.load_lines(house.database, event.guild_id)
    count = files.count(lines)
    event.lines[tr("Lines")] = (
        trn("{count} of your own", "{count} of your own", count) if count else tr("none of your own")
    )
    gone = [
        escape(f"{topic}.{situation}")
        for topic, situations in lines.items()
        for situation in situations
        if topic not in topics() or situation not in lines_of(topic)
    ]
    if gone:
        event.troubles.append(
            tr(
                "Some of your lines go unsaid, since they are for situations that I no longer have, such as {example}.",
                example=gone[0],
            )
        )
