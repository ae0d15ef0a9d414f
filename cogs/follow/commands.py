"""Who may start and end a follow, and what they are told."""

from typing import NamedTuple

import discord
from discord import app_commands
from discord.app_commands import AppCommandThread

from bot.chat.commands import HALLS, Channels, Chosen, HouseCog, game_group, reply_to
from bot.chat.house import Click, House
from bot.chat.opening import preferences_of
from bot.chat.transport import audience, permissions
from bot.chat.transport.payloads import Json
from bot.chat.transport.reply import THREADS, Reply, moderates
from bot.errors import RefusedError
from bot.language import speaking, tr
from cogs.follow import cards
from cogs.follow.service import Follows
from cogs.follow.store import Authority, Follow

CONFIRM, CANCEL = "follow", "follow-not"
CONFIRM_SECONDS = 300


class _Request(NamedTuple):
    """A moderator's follow that awaits their confirmation. It lapses, since what they can see may change."""

    follow: Follow
    since: int
    user_id: int
    lapses_at: float


async def confirm(house: House, click: Click) -> None:
    reply, request = click.reply, house.drafts.get(click.value)
    if not isinstance(request, _Request) or house.scheduler.steady() > request.lapses_at:
        await reply.replace(tr("That question has lapsed. Use `/game follow` again."))
        return
    if not reply.person.moderator or reply.person.id != request.user_id:
        raise RefusedError("Only the moderator who asked can confirm that.")
    house.drafts.drop(click.value)
    await reply.replace(tr("Confirmed."))
    await _begin(house, reply, request.follow, request.since)


async def cancel(house: House, click: Click) -> None:
    house.drafts.drop(click.value)
    await click.reply.replace(tr("Cancelled. Nothing has changed."))


def _homes(interaction: discord.Interaction, chosen: Chosen) -> tuple[discord.abc.GuildChannel, ...]:
    """Find the channels whose permissions govern the chosen one and this one."""
    guild, here = interaction.guild, interaction.channel
    source_id = chosen.parent_id if isinstance(chosen, AppCommandThread) else chosen.id
    target_id = here.parent_id if isinstance(here, discord.Thread) else interaction.channel_id
    source, target = (guild.get_channel(one or 0) if guild else None for one in (source_id, target_id))
    if source is None or target is None:
        raise RefusedError("I cannot find that channel in this server. Choose one from the list.")
    return source, target


def _check_visible(held: discord.Permissions, source: discord.abc.GuildChannel, *, private: bool) -> None:
    if held.administrator:
        return
    if not all(getattr(held, permission) for permission in audience.needed_to_read(source)):
        raise RefusedError("You can follow only a channel that you can see yourself.")
    if private and not held.manage_threads:  # The bot is not told who is in a private thread.
        raise RefusedError("That is a private thread. Only a moderator with Manage Threads can have its games shown.")


async def _begin(house: House, reply: Reply, wanted: Follow, since: int) -> None:
    loop = await house.service(Follows).add(wanted, since)
    with loop.speaking():
        sentences = [cards.begun(wanted.source_id)]
        if not reply.allowed.attach_files:
            sentences.append(tr("Without Attach Files here, I will leave out the pictures."))
    await reply.send(" ".join(sentences), public=True)
    loop.wake_when_due()


Source = app_commands.Transform[Chosen, Channels(*HALLS, *THREADS)]


class FollowCog(HouseCog):
    """/game follow and /game unfollow."""

    game = game_group()

    @HouseCog.listener()
    async def on_raw_message(self, event: Json) -> None:
        """Let a mirror's messages bury a board in their channel, as members' messages do."""
        if self.house.api.sent(event) and event["content"].startswith(cards.SIGN):
            self.house.delivery.message_posted(int(event["channel_id"]), int(event["id"]))

    @game.command(description="Mirror another channel's combat log here, for spectators")
    @app_commands.describe(channel="Where the games are played")
    async def follow(self, interaction: discord.Interaction, channel: Source) -> None:
        reply, house = reply_to(interaction), self.house
        if channel.id == reply.channel_id:
            raise RefusedError(
                "A channel cannot follow itself. Run this where the spectators are, and name the players'."
            )
        source, target = _homes(interaction, channel)
        if permissions.obfuscated(target):
            raise RefusedError(permissions.advice(["View Channel"]))
        private = channel.type is discord.ChannelType.private_thread
        _check_visible(channel.permissions, source, private=private)
        if permissions.obfuscated(source):
            raise RefusedError(permissions.advice(["View Channel"], here=False))
        if names := reply.lacking():
            raise RefusedError(permissions.advice(names))
        moderator = reply.person.moderator and moderates(channel.permissions)
        authority = Authority.MODERATOR if moderator else Authority.MEMBER
        wanted = Follow(reply.guild_id, channel.id, reply.channel_id, source.id, target.id, authority)
        preferences = await preferences_of(house, reply)
        if not (reply.person.moderator or preferences.allows(reply.channel_id, target.id)):
            raise RefusedError("This server keeps its games to other channels, so ask a moderator to set that up here.")
        follows = house.service(Follows)
        if (loop := follows.loop_of(*wanted.key)) and loop.mirror.follow.authority >= authority:
            raise RefusedError("This channel follows that one already. /game unfollow ends that.")
        follows.check_room(wanted)
        why = tr("That is a private thread.") if private else audience.wider(source, target)
        if why is None:
            await _begin(house, reply, wanted, interaction.id)
        elif moderator:
            approved = wanted._replace(authority=Authority.APPROVED)
            request = _Request(approved, interaction.id, reply.person.id, house.scheduler.steady() + CONFIRM_SECONDS)
            key = house.drafts.put(reply.person.id, request)
            await reply.send(cards.warning(channel.id, why, f"{CONFIRM}:{key}", f"{CANCEL}:{key}"))
        else:
            raise RefusedError(
                "{why} Only a moderator of both channels can have its games shown here, so ask one.", why=why
            )

    @game.command(description="Stop mirroring another channel's combat log here")
    @app_commands.describe(channel="The channel that this one follows")
    async def unfollow(self, interaction: discord.Interaction, channel: Source) -> None:
        reply, follows = reply_to(interaction), self.house.service(Follows)
        loop = follows.loop_of(reply.guild_id, channel.id, reply.channel_id)
        if loop is None:
            raise RefusedError("This channel does not follow that one. Run this in the channel that shows the copy.")
        if loop.mirror.follow.authority != Authority.MEMBER and not reply.person.moderator:
            raise RefusedError("A moderator set that up, so only a moderator can end it.")
        await follows.remove(loop)
        with speaking(self.house.languages.of(reply.guild_id, reply.channel_id)):
            notice = cards.ended(channel.id)
        await reply.send(notice, public=True)
