"""/settings."""

import asyncio
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice
from msgspec import json
from msgspec.structs import replace

from bot.chat.commands import HALLS, Channels, Chosen, HouseCog, reply_to
from bot.chat.house import Click, House, Plugin
from bot.chat.opening import download, preferences_of
from bot.chat.transport.reply import Reply
from bot.chat.venue import DELETED, HIDDEN
from bot.content import lines as files
from bot.content import times
from bot.content.text import encoding_note
from bot.errors import InputError, RefusedError
from bot.games.registry import modes_of
from bot.render import cards
from bot.render.cards import Card, File
from bot.render.registry import LOOKS
from bot.render.settings import TALKS, channel_troubles, choosable_games, duration, settings_card
from bot.render.text import counted, escape
from bot.services.cups import zone_is_known
from bot.sessions.preferences import Preferences, Tempo, prefer, server_of
from bot.store import cups, servers

MOST_CHANNELS = MOST_CHOICES = 25
ZONE = "cup-zone"
TURNS = (15, 30, 60, 120, 300, 600, 1800, 3600, 4 * 3600, 12 * 3600, 86_400)
TOPICS = [look.topic for look in LOOKS.values()]
GameChannel = app_commands.Transform[Chosen, Channels(*HALLS, discord.ChannelType.forum)]


def _manager_reply(interaction: discord.Interaction) -> Reply:
    return _as_manager(reply_to(interaction))


def _as_manager(reply: Reply) -> Reply:
    """Check Manage Server, since a server's admins can open any command to anyone."""
    if not (reply.permissions.manage_guild or reply.permissions.administrator):
        raise RefusedError("Settings need the Manage Server permission. Ask someone who has it.")
    return reply


async def check_cup(house: House, reply: Reply, channel: discord.TextChannel | None, role: discord.Role | None) -> None:
    """Refuse a cup that could not be held in this channel, or announced to this role."""
    house.venues.require_bot_user(reply.guild_id)
    if channel is None:
        await house.venues.require_playable(reply)
    elif why := await house.venues.obstacle(reply.guild_id, channel.id):
        raise RefusedError(why)
    allowed = channel.permissions_for(channel.guild.me) if channel else reply.allowed
    places = (channel.id,) if channel else (reply.channel_id, reply.parent_id)
    if not (await preferences_of(house, reply)).allows(*places):
        raise RefusedError("Games may not start in that channel. Allow it first, with /settings channels add.")
    if role and role.is_default():
        raise RefusedError("I do not ping everyone. Make a role that members can take, and name that.")
    if role and not role.mentionable and not (allowed.mention_everyone and reply.permissions.mention_everyone):
        raise RefusedError("I cannot ping that role. In its settings, allow anyone to mention it.")


async def _cup_troubles(house: House, cup: cups.Schedule) -> list[str]:
    troubles, venues = [], house.venues
    if why := await venues.obstacle(cup.guild_id, cup.channel_id):
        troubles.append(f"No cup can be held in <#{cup.channel_id}>. {why} `/settings cup set` can move it.")
    if cup.role_id and venues.role_is_gone(cup.guild_id, cup.role_id):
        troubles.append("The cup's role has been deleted, so sign-up opens without a ping.")
    elif cup.role_id and venues.role_is_muted(cup.guild_id, cup.channel_id, cup.role_id):
        troubles.append("The cup's role can no longer be mentioned, so its members are not pinged.")
    if not zone_is_known(cup):
        troubles.append("The cup's time zone no longer exists, so the cup ignores summer time until it is set again.")
    return troubles


async def _card(house: House, guild_id: int, news: str) -> Card:
    server, schedule = await server_of(house.database, guild_id), await cups.load(house.database, guild_id)
    listed = {one: house.venues.unusable(guild_id, one) for one in server.preferences.channels}
    usable = [one for one, why in listed.items() if why is None]
    hidden = [one for one, why in listed.items() if why == HIDDEN]
    troubles = channel_troubles([*listed.values()].count(DELETED), hidden, none_left=not usable)
    signing_up = None
    if schedule:
        troubles += await _cup_troubles(house, schedule)
        signing_up = await house.cups.signing_up(guild_id)
    return settings_card(server, usable, schedule, signing_up, house.tables.settings, troubles, news)


async def _zone_chosen(house: House, click: Click) -> None:
    reply, wanted = _as_manager(click.reply), house.kept.get(click.control.argument)
    if not isinstance(wanted, cups.Schedule):
        raise RefusedError("That question has lapsed. Use /settings cup set again.")
    await house.cups.arrange(wanted._replace(zone=await asyncio.to_thread(times.zone_of, click.value)))
    house.kept.drop(click.control.argument)
    await reply.replace(await _card(house, reply.guild_id, "🏆 The cup is arranged."))


class SettingsCog(HouseCog):
    """What a server's managers control."""

    settings = app_commands.Group(
        name="settings",
        description="How games run in this server",
        default_permissions=discord.Permissions(manage_guild=True),
    )
    channels = app_commands.Group(name="channels", description="Where games may start", parent=settings)
    cup = app_commands.Group(name="cup", description="The weekly cup", parent=settings)

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._changing = asyncio.Lock()

    async def _show(self, reply: Reply, news: str = "") -> None:
        await reply.send(await _card(self.house, reply.guild_id, news))

    async def _change(self, interaction: discord.Interaction, change: Callable[[Preferences], Preferences]) -> None:
        reply, database = _manager_reply(interaction), self.house.database
        async with self._changing:
            await prefer(database, reply.guild_id, change((await server_of(database, reply.guild_id)).preferences))
        await self._show(reply, "✅ Saved.")

    async def _change_tables(self, interaction: discord.Interaction, **values: Any) -> None:
        await self._change(interaction, lambda chosen: replace(chosen, table=replace(chosen.table, **values)))

    @settings.command(description="Show every setting")
    async def show(self, interaction: discord.Interaction) -> None:
        await self._show(_manager_reply(interaction))

    @channels.command(description="Allow games in a channel and its threads, and only in those so allowed")
    @app_commands.describe(channel="The channel to allow")
    async def add(self, interaction: discord.Interaction, channel: GameChannel) -> None:
        def change(chosen: Preferences) -> Preferences:
            guild_id = reply_to(interaction).guild_id
            listed = [one for one in chosen.channels if self.house.venues.unusable(guild_id, one) != DELETED]
            others = [one for one in listed if one != channel.id]
            if len(others) >= MOST_CHANNELS:
                raise RefusedError(f"At most {MOST_CHANNELS} channels can be listed. Remove one first.")
            return replace(chosen, channels=(*others, channel.id))

        await self._change(interaction, change)

    @channels.command(description="Take a channel off the list; with none left, games may start anywhere")
    @app_commands.describe(channel="The channel to take off")
    async def remove(self, interaction: discord.Interaction, channel: GameChannel) -> None:
        def change(chosen: Preferences) -> Preferences:
            if channel.id not in chosen.channels:
                raise RefusedError(
                    "That channel is not listed. To keep games out of it, add the ones that they may use."
                )
            return replace(chosen, channels=tuple(one for one in chosen.channels if one != channel.id))

        await self._change(interaction, change)

    @channels.command(description="Let games start in any channel")
    async def clear(self, interaction: discord.Interaction) -> None:
        await self._change(interaction, lambda chosen: replace(chosen, channels=()))

    @settings.command(description="How long a player has for a move")
    @app_commands.describe(time="Up to a day, for slow games")
    @app_commands.choices(time=[Choice(name="default", value=0), *(Choice(name=duration(n), value=n) for n in TURNS)])
    async def turn(self, interaction: discord.Interaction, time: int) -> None:
        await self._change(interaction, lambda chosen: replace(chosen, turn_seconds=time or None))

    @settings.command(description="How fast shows, enemies and bots play")
    @app_commands.describe(speed="slow doubles the pauses, and fast halves them")
    async def pace(self, interaction: discord.Interaction, speed: Tempo) -> None:
        await self._change_tables(interaction, pace=speed)

    @settings.command(description="Whether I ping players who are slow to move, or invited")
    @app_commands.describe(on="False pings nobody but the cup's role")
    async def pings(self, interaction: discord.Interaction, on: bool) -> None:
        await self._change_tables(interaction, pings=on)

    @settings.command(description="The rules that a game opens with")
    @app_commands.describe(default="A game and its rules")
    @app_commands.choices(
        default=[
            Choice(name=f"{LOOKS[mode].title}: {LOOKS[mode].variant}", value=f"{game}/{rules}")
            for game in choosable_games()
            for rules, mode in modes_of(game).items()
        ]
    )
    async def rules(self, interaction: discord.Interaction, default: str) -> None:
        game, rules = default.split("/")
        await self._change(interaction, lambda chosen: replace(chosen, rules=chosen.rules | {game: rules}))

    @settings.command(description="How much the Jester talks outside tournaments")
    @app_commands.describe(amount="What he says")
    @app_commands.choices(amount=[Choice(name=f"{talk}: {what}", value=talk) for talk, what in TALKS.items()])
    async def talk(self, interaction: discord.Interaction, amount: str) -> None:
        await self._change_tables(interaction, talk=amount)

    @settings.command(description="Teach the Jester your own lines; with no option, get the file to fill in")
    @app_commands.describe(file="Your lines, which replace any earlier ones", clear="Forget your lines")
    async def lines(
        self, interaction: discord.Interaction, file: discord.Attachment | None = None, clear: bool = False
    ) -> None:
        reply, database = _manager_reply(interaction), self.house.database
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

    @cup.command(name="set", description="Hold a tournament every week, for season points")
    @app_commands.describe(
        day="The day of the week",
        time="When it starts, such as 19:30 or 7:30 pm",
        zone="The time zone of that time, such as Europe/Paris",
        signup="Minutes that the lobby is open before the start (default: 30)",
        role="A role to ping when the lobby opens",
        channel="Where it is held (default: here)",
    )
    @app_commands.choices(day=[Choice(name=name, value=name.lower()) for name in times.WEEKDAYS])
    async def set_cup(
        self,
        interaction: discord.Interaction,
        day: str,
        time: str,
        zone: str,
        signup: app_commands.Range[int, 1, 1440] = 30,
        role: discord.Role | None = None,
        channel: discord.TextChannel | None = None,
    ) -> None:
        reply = _manager_reply(interaction)
        when = times.WEEKDAYS.index(day.title()), times.minute_of(time)
        await check_cup(self.house, reply, channel, role)
        place = channel.id if channel else reply.channel_id
        wanted = cups.Schedule(reply.guild_id, place, *when, zone, signup, role.id if role else None)
        try:
            wanted = wanted._replace(zone=await asyncio.to_thread(times.zone_of, zone))
        except InputError as error:
            if not 0 < len(meant := await asyncio.to_thread(times.zones_like, zone)) <= MOST_CHOICES:
                raise
            action = f"{ZONE}:{self.house.kept.put(reply.person.id, wanted)}"
            menu = cards.Select(action, "Choose the time zone", [cards.Choice(name, name) for name in meant])
            await reply.send(Card(content=escape(str(error)), rows=[menu]))
            return
        await self.house.cups.arrange(wanted)
        await self._show(reply, "🏆 The cup is arranged.")

    @set_cup.autocomplete("zone")
    async def _zones(self, _: discord.Interaction, typed: str) -> list[Choice[str]]:
        return [
            Choice(name=name, value=name) for name in (await asyncio.to_thread(times.zones_like, typed))[:MOST_CHOICES]
        ]

    @cup.command(description="Hold no more cups")
    async def cancel(self, interaction: discord.Interaction) -> None:
        reply = _manager_reply(interaction)
        if not await self.house.cups.cancel(reply.guild_id):
            raise RefusedError("This server has no weekly cup. Arrange one with /settings cup set.")
        await self._show(reply, "The cup is cancelled. Its past winners and points are kept.")


PLUGIN = Plugin(cog=SettingsCog, verbs={ZONE: _zone_chosen})
