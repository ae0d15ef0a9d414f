"""A server's own emoji, as the gateway has listed them."""

import discord

from bot.errors import InputError, RefusedError, quoted


def chosen(guild: discord.Guild, typed: str) -> str:
    """Return the markup of the emoji that a member picked, or typed as `:name:`."""
    wanted = discord.PartialEmoji.from_str(typed.strip())
    if wanted.id:
        emoji = discord.utils.get(guild.emojis, id=wanted.id)
    else:
        emoji = discord.utils.get(guild.emojis, name=wanted.name.strip(":"))
    if emoji is None:
        raise InputError(
            "{typed} is not one of this server's own emoji. "
            "Pick one from the server's part of the emoji menu, or add it under Server Settings first.",
            typed=quoted(typed),
        )
    if not emoji.is_usable():
        raise RefusedError("I cannot use that emoji: it is kept to a role that I lack, or needs more server boosts.")
    return str(emoji)


def is_lost(client: discord.Client, guild_id: int, markup: str) -> bool:
    """Return whether an emoji is known to be deleted, or closed to the bot."""
    guild = client.get_guild(guild_id)
    if guild is None or guild.unavailable:
        return False
    emoji = discord.utils.get(guild.emojis, id=discord.PartialEmoji.from_str(markup).id)
    return emoji is None or not emoji.is_usable()
