"""/play and /help."""

from functools import partial

import discord
from discord import app_commands

from bot.chat.commands import HouseCog, reply_to
from bot.chat.events import ListingGames, ShowingRules
from bot.chat.house import Handler, House
from bot.chat.opening import link, preferences_of
from bot.chat.transport.reply import Reply
from bot.content.shipped import content_of, stock_options
from bot.games.registry import find_mode
from bot.render.look import look_of
from bot.render.rulebook import page_of
from bot.sessions.live.directory import directory
from cogs.play import cards
from cogs.play.finding import needs_thread


async def _show_door(house: House, reply: Reply) -> None:
    live = await directory(house.tables, reply.guild_id, reply.person.id, partial(house.visibility.seen, reply))
    linked = [(one, link(house, one.table)) for one in live]
    preferences = await preferences_of(house, reply)
    more = (await house.events.ask(ListingGames(reply, live))).buttons
    await reply.send(cards.door(preferences, linked, more, in_a_thread=await needs_thread(house, reply)))


async def _show_rules(house: House, reply: Reply, key: str, wanted: str = "") -> None:
    mode = find_mode(*key.split("/"))
    own = (await house.events.ask(ShowingRules(reply.guild_id))).own_cards
    page = page_of(look_of(mode), content_of(mode), stock_options(mode), own, action=f"help-page:{key}", wanted=wanted)
    await reply.replace(cards.with_topics(page))


class PlayCog(HouseCog):
    """Lists the games, the live tables and the rules."""

    @app_commands.command(description="Choose a game, or find one that is being played")
    async def play(self, interaction: discord.Interaction) -> None:
        await _show_door(self.house, reply_to(interaction))

    @app_commands.command(description="The commands, and each game's rules")
    async def help(self, interaction: discord.Interaction) -> None:
        settings = self.house.tables.settings
        await reply_to(interaction).send(cards.overview(settings.privacy_url, settings.support_url))


VERBS: dict[str, Handler] = {
    "door": lambda house, click: _show_door(house, click.reply),
    "help": lambda house, click: _show_rules(house, click.reply, click.value),
    "help-page": lambda house, click: _show_rules(house, click.reply, click.control.argument, click.value),
}
