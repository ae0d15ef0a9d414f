"""/game kick, /settings bar and /settings unbar."""

import discord
from discord import app_commands

from bot.chat.commands import game_group, reply_to
from bot.chat.events import Ejecting, ListingSettings
from bot.chat.house import Click, House
from bot.chat.settings import SettingsCog, manager_reply, settings_group
from bot.chat.transport.people import person_of
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.language import number, speaking, tr
from bot.render.boards import question_card
from bot.sessions.policy import policy_of
from bot.sessions.session import Person
from bot.store.engines.base import Statement
from cogs.league.events import LeagueChanged
from cogs.league.preferences import league_of
from cogs.league.store.hidden import among
from cogs.moderation import cards, service, store
from cogs.moderation.news import BarNews

MOST_BARS = 1000


async def _commit(house: House, reply: Reply, member: Person, change: Statement, *, barred: bool) -> int | None:
    """Commit a change together with its news, and give the league's channel. With none, the news is told here."""
    guild_id, by = reply.guild_id, reply.person
    channel_id = (await league_of(house.database, guild_id)).channel_id
    item = store.NewsItem(guild_id, reply.id, member.id, member.name, by.id, by.name, int(barred))
    await house.database.write(change, *([store.add_news(item)] if channel_id else []))
    house.events.publish(LeagueChanged(guild_id))
    if channel_id:
        house.service(BarNews).announce(guild_id)
    else:
        with speaking(house.languages.of(guild_id, reply.channel_id)):
            card = cards.news_card(item)
        await reply.send(card, public=True)
    return channel_id


class ModerationCog(SettingsCog):
    """Kicks and bars. The option takes any user, since one who has left the server is still on its boards."""

    game = game_group()
    settings = settings_group()

    @game.command(description="Take a member's seat away for good (moderator; the host too, in a lobby)")
    @app_commands.describe(member="Whom to kick")
    async def kick(self, interaction: discord.Interaction, member: discord.User) -> None:
        reply, house = reply_to(interaction), self.house
        session = await house.tables.committed(house.tables.here(reply.channel_id))
        if member.bot:
            raise RefusedError("Only members can be kicked. In a lobby, Remove bot frees a bot's seat.")
        await house.events.ask(Ejecting(reply, member.id, session))
        person = service.check_kick(session, reply.person, member.id)
        started = session.game is not None
        competition = policy_of(session).drawn or (started and session.mode.hub)
        text = cards.kick_question(person, started=started, competition=competition)
        await reply.send(question_card(session, text, f"kick:{member.id}", tr("Kick")))

    @settings.command(description="Keep a member out of this server's games, and off its boards")
    @app_commands.describe(member="Whom to bar; for someone who has left the server, paste their user id")
    async def bar(self, interaction: discord.Interaction, member: discord.User) -> None:
        reply, house = manager_reply(interaction), self.house
        person = person_of(member.id, member.display_name, member.name)
        if member.bot:
            raise RefusedError("Bots have no seat or record to take away. Choose a member.")
        if person.id == reply.person.id:
            raise RefusedError("You cannot bar yourself. /privacy delete takes you off the boards.")
        await house.events.ask(Ejecting(reply, person.id))
        await service.check_bar(house.tables, reply.guild_id, reply.person, person.id)
        async with self._changing:
            standing = await store.of_server(house.database, reply.guild_id)
            if not (already := any(one.user_id == person.id for one in standing)):
                if len(standing) >= MOST_BARS:
                    raise RefusedError(
                        "At most {most} members can be barred. Lift a bar first.", most=number(MOST_BARS)
                    )
                bar = store.Bar(person.id, reply.person.id, int(house.scheduler.now() * 1000))
                channel_id = await _commit(house, reply, person, store.put(reply.guild_id, bar), barred=True)
        # Even for one who is barred already, so that a command which failed halfway can be given again.
        tables = await service.unseat_barred(house.tables, reply.guild_id, person.id, reply.person)
        if already:
            raise RefusedError("{name} is barred already. /settings unbar lifts the bar.", name=person.name)
        await reply.send(cards.barred(person, tables, channel_id))

    @settings.command(description="Let a barred member play again, with their record as it was")
    @app_commands.describe(member="Whose bar to lift")
    async def unbar(self, interaction: discord.Interaction, member: discord.User) -> None:
        reply, house = manager_reply(interaction), self.house
        person = person_of(member.id, member.display_name, member.name)
        async with self._changing:
            if not await among(house.database, reply.guild_id, [person.id]):
                raise RefusedError("{name} is not barred. /settings show lists those who are.", name=person.name)
            channel_id = await _commit(house, reply, person, store.drop(reply.guild_id, person.id), barred=False)
        await reply.send(cards.unbarred(person, channel_id))


async def confirm_kick(house: House, click: Click) -> None:
    reply = click.reply
    table = house.clicked(click)
    user_id = int(click.value)
    await house.events.ask(Ejecting(reply, user_id, await house.tables.committed(table)))
    session, member = await service.kick(house.tables, table, reply.person, user_id)
    await reply.replace(cards.kicked(member))
    if session.game is None:  # A lobby has no log, so the channel itself is told who did it.
        with speaking(house.languages.of(reply.guild_id, reply.channel_id)):
            text = cards.kicked_from_lobby(reply.person, member)
        await reply.send(text, public=True)


async def list_settings(house: House, event: ListingSettings) -> None:
    event.fields += cards.bars_fields(await store.of_server(house.database, event.guild_id))
