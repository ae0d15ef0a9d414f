"""/settings card."""

import asyncio
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.commands import MOST_CHOICES
from bot.chat.events import ListingSettings
from bot.chat.house import House
from bot.chat.settings import SettingsCog, manager_reply, settings_group
from bot.chat.transport import server_emoji
from bot.content.lookalikes import look_alike
from bot.content.shipped import content_of
from bot.content.text import LONGEST_NAME, checked_name
from bot.errors import RefusedError, one_of, quoted
from bot.games.munchkin.backstab.rules import Backstab
from bot.language import tr, translated, trn
from bot.render.cards import Field
from bot.render.own_cards import OwnCards
from bot.render.text import escape, lines_within
from cogs.munchkin import store
from cogs.munchkin.own_cards import own_cards_of

_FIELD_ROOM = 1024
_renaming: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
"""A lock for each server whose cards are being changed, so that two cards cannot take one name at once."""


def usual_faces() -> dict[str, str]:
    """Return the emoji of each card that a server may make its own, by name: bosses, then monsters, then gear."""
    content = content_of(Backstab)
    monsters = sorted(content.monsters.items(), key=lambda item: not item[1].boss)
    return {name: card.emoji for name, card in [*monsters, *content.gear.items()]}


def _card_meant(typed: str, own: OwnCards) -> str:
    """Return the usual name of a card that was typed by that or by the server's. An upgrade may have withdrawn it."""
    usual = {card: card for card in (*usual_faces(), *own.names, *own.faces, *own.lost_faces)}
    # Of two names that are spelt alike `one_of` takes the later, so a usual name always means its own card.
    cards = {translated(card): card for card in usual}
    cards |= {name: card for card, name in own.names.items() if name not in usual} | usual
    return cards[one_of(cards, typed, tr("a monster or a piece of gear in Backstab"))]


def _check_name(card: str, name: str, own: OwnCards) -> None:
    """Refuse a name that would be taken for another card's. A usual name stays its card's, which may get it back."""
    for other, taken in own.names.items():
        if other != card and look_alike(name, taken):
            raise RefusedError(
                "{other} goes by {quoted} here. Rename it first, or choose another name.",
                other=other,
                quoted=quoted(taken),
            )
    content = content_of(Backstab)
    for other in (*usual_faces(), *content.finds, *content.tricks):
        if card not in (other, name) and look_alike(name, other):
            raise RefusedError(
                "{quoted} would be taken for the card {other}. Choose another name.", quoted=quoted(name), other=other
            )


def _news(card: str, own: OwnCards) -> str:
    face = own.faces.get(card) or usual_faces().get(card, "🎴")
    if card in own.names:
        return tr(
            "{face} {card} goes by **{name}** here. Its numbers are the same.",
            face=face,
            card=escape(translated(card)),
            name=escape(own.names[card]),
        )
    if card in own.faces:
        return tr(
            "{face} **{card}** has this face here. Its numbers are the same.", face=face, card=escape(translated(card))
        )
    return tr("{face} **{card}** has its usual name and face.", face=face, card=escape(translated(card)))


async def _update_tables(house: House, guild_id: int) -> None:
    """Have the server's open tables read their cards again, if those have changed."""
    if guild_id not in house.tables.by_guild:
        return
    own = await own_cards_of(house, guild_id)
    for table in [*house.tables.by_guild.get(guild_id, ())]:
        async with table.lock:
            session = table.session
            if session is None or session.attached[OwnCards] == own:
                continue
            table.session = None
        if session.mode is Backstab:
            house.delivery.redraw(table)


class CardCommands(SettingsCog):
    """A server's own names and faces for Backstab's cards."""

    settings = settings_group()

    @settings.command(description="Give a Backstab card your own name and face; with neither, its usual ones")
    @app_commands.describe(
        card="A monster, a boss or a piece of gear",
        name=f"What to call it here, in up to {LONGEST_NAME} characters",
        emoji="One of this server's own emoji, for its face",
    )
    async def card(
        self, interaction: discord.Interaction, card: str, name: str | None = None, emoji: str | None = None
    ) -> None:
        reply, house = manager_reply(interaction), self.house
        card = _card_meant(card, await own_cards_of(house, reply.guild_id))
        given: dict[store.Part, str] = {}
        if name is not None:
            given["name"] = checked_name(name, tr("A card's name"))
        if emoji is not None:
            given["face"] = self._face(reply.guild_id, emoji)
        changes = [store.put(reply.guild_id, card, part, reply.person.id, text) for part, text in given.items()]
        async with _renaming.setdefault(reply.guild_id, asyncio.Lock()):
            own = await own_cards_of(house, reply.guild_id)
            if "name" in given or (not given and card in own.names):
                await asyncio.to_thread(_check_name, card, given.get("name", card), own)
            await house.database.write(*changes or [store.drop(reply.guild_id, card)])
        await _update_tables(house, reply.guild_id)
        await self._show(reply, _news(card, await own_cards_of(house, reply.guild_id)))

    def _face(self, guild_id: int, typed: str) -> str:
        self.house.venues.require_bot_user(guild_id)
        guild = self.house.api.client.get_guild(guild_id)
        if guild is None or guild.unavailable:
            raise RefusedError("Discord has not told me this server's emoji yet. Try again in a moment.")
        return server_emoji.chosen(guild, typed)

    @card.autocomplete("card")
    async def _cards(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        names, wanted = (await own_cards_of(self.house, interaction.guild_id or 0)).names, typed.strip().casefold()
        labels = {
            card: f"{face} {names[card]} ({translated(card)})" if card in names else f"{face} {translated(card)}"
            for card, face in usual_faces().items()
        }
        found = [Choice(name=label, value=card) for card, label in labels.items() if wanted in label.casefold()]
        return found[:MOST_CHOICES]

    @SettingsCog.listener()
    async def on_guild_emojis_update(self, guild: discord.Guild, *_: object) -> None:
        await _update_tables(self.house, guild.id)

    @SettingsCog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Catch up with emoji that were deleted during a disconnection, at tables that were read before it ended."""
        sessions = (table.session for table in self.house.tables.by_guild.get(guild.id, ()))
        if any(session and session.attached[OwnCards].faces for session in sessions):
            await _update_tables(self.house, guild.id)


async def list_settings(house: House, event: ListingSettings) -> None:
    own = await own_cards_of(house, event.guild_id)
    lines = []
    for card in sorted({*own.names, *own.faces}):
        shown = f"{own.faces.get(card, '')} **{escape(own.names.get(card, card))}**".lstrip()
        lines.append(f"{shown} · {escape(translated(card))}" if card in own.names else shown)
    event.lines[tr("Card")] = (
        tr("{lines} with your own name or face", lines=len(lines)) if lines else tr("none with your own name or face")
    )
    if lines:
        event.fields.append(Field(tr("🎴 Your own cards"), lines_within(lines, _FIELD_ROOM)))
    if own.lost_faces:
        first, *others = own.lost_faces
        warning = tr(
            "The emoji for {first} is deleted or closed to me, so that card has its usual face.", first=escape(first)
        )
        also = (
            " " + trn("The same goes for {count} other card.", "The same goes for {count} other cards.", len(others))
            if others
            else ""
        )
        event.troubles.append(warning + also)
