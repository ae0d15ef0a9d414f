"""/settings setup, and the panel's section that posts a Play panel."""

import discord

from bot.chat import setup
from bot.chat.commands import reply_to
from bot.chat.house import Click, Handler, House
from bot.chat.opening import preferences_of
from bot.chat.settings import SettingsCog, settings_group
from bot.chat.transport import payloads
from bot.chat.transport.api import CallError
from bot.chat.transport.rate_limit import Rank
from bot.errors import RefusedError
from bot.language import speaking, tr
from cogs.welcome import cards

PLAY_PANEL = "play-panel"


class SetupCommands(SettingsCog):
    """Opens the set-up panel."""

    settings = settings_group()

    @settings.command(name="setup", description="Set this server up from menus, in a minute")
    async def open_panel(self, interaction: discord.Interaction) -> None:
        await setup.show_setup(self.house, reply_to(interaction))


def add_section(house: House, event: setup.SettingUp) -> None:
    text = tr("I can post a lasting **Play** button, so that nobody has to type a command.")
    menu = setup.channel_menu(PLAY_PANEL, tr("Choose where to post it"))
    if cards.PLAY.action in house.handlers:
        event.sections.append(setup.Section(PLAY_PANEL, tr("📌 Play panel"), text, [menu], order=90))


async def _post_panel(house: House, click: Click) -> str:
    reply = click.reply
    channel = setup.chosen_channel(click)
    setup.require_may_post(channel.permissions_for(setup.manager_of(reply)))
    if why := await house.venues.obstacle(reply.guild_id, channel.id):
        raise RefusedError(why)
    if not (await preferences_of(house, reply)).allows(channel.id):
        raise RefusedError("Games may not start in that channel. Allow them there first, or choose another.")
    with speaking(house.languages.of(reply.guild_id, channel.id)):
        panel = cards.play_panel()
    try:
        await house.api.send(channel.id, Rank.ATTENDED_PROMPT, payloads.message(panel), str(reply.id))
    except CallError:
        raise RefusedError("Discord did not confirm the post. Look in that channel before you try again.") from None
    return tr("✅ The Play panel is posted in #{channel}.", channel=channel.name)


VERBS: dict[str, Handler] = {
    setup.VERB: lambda house, click: setup.show_setup(house, click.reply, click.value),
    PLAY_PANEL: setup.setter(PLAY_PANEL, _post_panel),
}
