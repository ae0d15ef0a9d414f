"""/settings bar and /settings unbar."""

import discord
from discord import app_commands

from bot.chat.events import ListingSettings
from bot.chat.house import House
from bot.chat.settings import SettingsCog, manager_reply, settings_group
from bot.chat.transport.people import person_of
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.sessions.session import Person
from bot.store.engines.base import Statement
from cogs.competition.service import rulings
from cogs.league.events import LeagueChanged
from cogs.league.preferences import league_of
from cogs.moderation import cards as words
from cogs.moderation import news_store as bar_news
from cogs.moderation import store as bars
from cogs.moderation.news import announce
from cogs.moderation.service import check_bar, unseat_barred

MOST_BARS = 1000


async def _store(house: House, reply: Reply, member: Person, change: Statement, *, barred: bool) -> int | None:
    """Commit a change together with its news, and give the league's channel. With none, the news is told here."""
    guild_id, by = reply.guild_id, reply.person
    channel_id = (await league_of(house.database, guild_id)).channel_id
    item = bar_news.Item(guild_id, reply.id, member.id, member.name, by.id, by.name, int(barred))
    await house.database.write(change, *([bar_news.add(item)] if channel_id else []))
    house.events.publish(LeagueChanged(guild_id))
    if channel_id:
        announce(house, guild_id)
    else:
        await reply.send(words.news_card(item), public=True)
    return channel_id


class BarCommands(SettingsCog):
    """Who may not play here. The option takes any user, since one who has left the server is still on its boards."""

    settings = settings_group()

    @settings.command(description="Keep a member out of this server's games, and off its boards")
    @app_commands.describe(member="Whom to bar; for someone who has left the server, paste their user id")
    async def bar(self, interaction: discord.Interaction, member: discord.User) -> None:
        reply, house = manager_reply(interaction), self.house
        person = person_of(member.id, member.display_name, member.name)
        if member.bot:
            raise RefusedError("Bots have no seat or record to take away. Choose a member.")
        if person.id == reply.person.id:
            raise RefusedError("You cannot bar yourself. /privacy delete takes you off the boards.")
        await rulings.require_may_bar(house.tables, reply.guild_id, reply.person, person.id)
        await check_bar(house.tables, reply.guild_id, reply.person, person.id)
        async with self._changing:
            standing = await bars.of_server(house.database, reply.guild_id)
            if not (already := any(one.user_id == person.id for one in standing)):
                if len(standing) >= MOST_BARS:
                    raise RefusedError(f"At most {MOST_BARS:,} members can be barred. Lift a bar first.")
                bar = bars.Bar(person.id, reply.person.id, int(house.scheduler.now() * 1000))
                channel_id = await _store(house, reply, person, bars.put(reply.guild_id, bar), barred=True)
        # Even for one who is barred already, so that a command which failed halfway can be given again.
        tables = await unseat_barred(house.tables, reply.guild_id, person.id, reply.person)
        if already:
            raise RefusedError(f"{person.name} is barred already. /settings unbar lifts the bar.")
        await reply.send(words.barred(person, tables, channel_id))

    @settings.command(description="Let a barred member play again, with their record as it was")
    @app_commands.describe(member="Whose bar to lift")
    async def unbar(self, interaction: discord.Interaction, member: discord.User) -> None:
        reply, house = manager_reply(interaction), self.house
        person = person_of(member.id, member.display_name, member.name)
        async with self._changing:
            if not await bars.among(house.database, reply.guild_id, [person.id]):
                raise RefusedError(f"{person.name} is not barred. /settings show lists those who are.")
            channel_id = await _store(house, reply, person, bars.drop(reply.guild_id, person.id), barred=False)
        await reply.send(words.unbarred(person, channel_id))


async def list_settings(house: House, event: ListingSettings) -> None:
    event.fields += words.bars_fields(await bars.of_server(house.database, event.guild_id))
