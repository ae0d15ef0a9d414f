"""/privacy."""

import discord
from discord import app_commands

from bot.chat.commands import HouseCog, reply_to
from bot.chat.house import Click, House
from bot.render.cards import attached
from cogs.privacy import cards
from cogs.privacy.export import export_of


async def _erase(house: House, click: Click) -> None:
    house.drafts.forget(click.reply.person.id)
    await house.erasure.erase(click.reply.person.id)
    await click.reply.replace(cards.erased_card())


async def _keep(_: House, click: Click) -> None:
    await click.reply.replace(cards.kept_card())


class PrivacyCog(HouseCog):
    """Exports members' data, and deletes it."""

    privacy = app_commands.Group(name="privacy", description="The data that I hold about you")

    @privacy.command(description="What I keep about you, and who runs this bot")
    async def policy(self, interaction: discord.Interaction) -> None:
        await reply_to(interaction).send(cards.policy_card(self._notice()))

    @privacy.command(description="A file of all that I hold about you, from every server")
    async def export(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        self.house.limits.check("export", reply)
        data = await export_of(self.house.database, reply.person.id, self.house.scheduler.now())
        await reply.send(cards.export_card(attached("jester-data.json", data), self._notice()))

    @privacy.command(description="Delete all that I hold about you, in every server; asks first")
    async def delete(self, interaction: discord.Interaction) -> None:
        await reply_to(interaction).send(cards.warning_card(self._notice()))

    def _notice(self) -> str:
        settings = self.house.tables.settings
        return cards.notice(settings.privacy_url, settings.support_url)


VERBS = {cards.ERASE.action: _erase, cards.KEEP.action: _keep}
