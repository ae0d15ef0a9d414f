"""/privacy, and the gateway's news of which servers the bot is in."""

import discord
from discord import app_commands

from bot.chat.commands import HouseCog, reply_to
from bot.chat.house import Click, House
from bot.chat.transport.payloads import Json
from bot.errors import RefusedError
from bot.render import privacy as words
from bot.services.export import export_of
from cogs.game.commands import attached

EXPORT_GAP_SECONDS = 60


async def _erase(house: House, click: Click) -> None:
    await house.erasure.erase(click.reply.person.id)
    await click.reply.replace(words.ERASED)


async def _keep(_: House, click: Click) -> None:
    await click.reply.replace(words.KEPT)


class PrivacyCog(HouseCog):
    """Gives members their data, deletes it, and tells housekeeping where the bot is."""

    privacy = app_commands.Group(name="privacy", description="The data that I hold about you")

    async def cog_load(self) -> None:
        house = self.house
        self._exported: dict[int, float] = {}
        house.handlers |= {words.ERASE.action: _erase, words.KEEP.action: _keep}
        parsers = house.api.client._connection.parsers
        parse = parsers["READY"]

        def ready(data: Json) -> None:
            # From the raw event, since discord.py's cache keeps a server that was left during a disconnection.
            parse(data)
            shard_id, shard_count = data["shard"]
            house.retention.roll_call(shard_id, shard_count, [int(guild["id"]) for guild in data["guilds"]])
            house.scheduler.spawn(house.erasure.catch_up())

        parsers["READY"] = ready

    @privacy.command(description="A file of all that I hold about you, from every server")
    async def export(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        now = self.house.scheduler.now()
        self._exported = {user: at for user, at in self._exported.items() if now - at < EXPORT_GAP_SECONDS}
        if reply.person.id in self._exported:
            raise RefusedError("You can have one export a minute. Try again shortly.")
        self._exported[reply.person.id] = now
        data = await export_of(self.house.database, reply.person.id, now)
        await reply.send(words.export_card(attached("jester-data.json", data)))

    @privacy.command(description="Delete all that I hold about you, in every server; asks first")
    async def delete(self, interaction: discord.Interaction) -> None:
        await reply_to(interaction).send(words.WARNING)

    @HouseCog.listener("on_guild_available")
    @HouseCog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.house.retention.joined(guild.id)

    @HouseCog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.house.retention.left(guild.id)

    @HouseCog.listener()
    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        if interaction.guild_id:
            self.house.retention.used_in(interaction.guild_id)
