"""/game replay and its controls. A control names the game and the page, so every click is judged afresh."""

import discord
from discord import app_commands

from bot.chat.commands import HouseCog, game_group, reply_to
from bot.chat.house import Click, House
from bot.chat.opening import preferences_of
from bot.chat.transport import audience, permissions
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.language import speaking, tr
from bot.render.boards import Additions
from bot.render.cards import Button
from cogs.replay import cards, choosing
from cogs.replay.service import Replay, Replays
from cogs.replay.store import Played


class ReplayCog(HouseCog):
    """/game replay."""

    game = game_group()

    @game.command(description="Step through a finished game, with its secrets revealed")
    @app_commands.rename(wanted="game")
    @app_commands.describe(wanted="A recent game of this server; if left out, this channel's last")
    async def replay(self, interaction: discord.Interaction, wanted: app_commands.Range[str, None, 100] = "") -> None:
        reply = reply_to(interaction)
        game = await choosing.chosen(self.house, choosing.asker_of(reply), wanted.strip())
        session, pages = await self.house.service(Replays).of(game.id, reply)
        await reply.send(cards.private_card(session, pages, 0))

    @replay.autocomplete("wanted")
    async def suggest_games(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await choosing.suggest(self.house, interaction, typed)


def _page_number(click: Click, replay: Replay) -> int:
    """Read the page that a control asks for. A game that is worded afresh may have fewer pages than it had."""
    return min(int(click.value), len(replay.pages) - 1) if click.value.isdecimal() else 0


async def turn_page(house: House, click: Click) -> None:
    game = await choosing.by_id(house, choosing.asker_of(click.reply), click.control.session)
    replay = await house.service(Replays).of(game.id, click.reply)
    await click.reply.replace(cards.private_card(replay.session, replay.pages, _page_number(click, replay)))


async def _check_audience(house: House, reply: Reply, game: Played) -> None:
    """Refuse to share a page with anyone who could not open the replay themselves."""
    if reply.channel_id in (game.channel_id, game.venue_id):
        return
    if not (reply.person.moderator or (await preferences_of(house, reply)).allows(reply.channel_id, reply.parent_id)):
        raise RefusedError("This server keeps its games to other channels. Share it where it was played.")
    source = await house.visibility.place(reply.guild_id, game.venue_id)
    target = await house.visibility.place(reply.guild_id, reply.parent_id or reply.channel_id)
    if source is None or target is None or source.private or audience.wider(source.home, target.home):
        raise RefusedError(
            "Not everyone here may be able to see the channel of that game. Share it where it was played."
        )


async def share(house: House, click: Click) -> None:
    reply = click.reply
    game = await choosing.by_id(house, choosing.asker_of(reply), click.control.session)
    if not (reply.permissions.send_messages_in_threads if reply.in_thread else reply.permissions.send_messages):
        raise RefusedError("You cannot send messages in this channel, so you cannot share a replay here.")
    if lacking := permissions.missing(reply.allowed, thread=reply.in_thread):
        raise RefusedError(permissions.advice(lacking))
    await _check_audience(house, reply, game)
    with speaking(house.languages.around(reply)):
        session, pages = replay = await house.service(Replays).of(game.id, reply)
        house.limits.check("share", reply)
        await reply.send(cards.shared_card(session, pages, _page_number(click, replay), reply.person.name), public=True)


def add_to_finale(_: House, finale: Additions) -> None:
    if not finale.session.live:
        finale.buttons.append(Button(cards.TURN, tr("Replay"), emoji="🎞️"))
