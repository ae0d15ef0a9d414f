"""The set-up panel: a private card of menus, to which any feature may add a section."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import discord

from bot.chat.house import Click, Handler, House
from bot.chat.settings import as_manager
from bot.chat.transport import permissions
from bot.chat.transport.reply import Reply
from bot.chat.venue import DELETED
from bot.errors import InputError, RefusedError
from bot.language import later, tr
from bot.render.cards import BLUE, Button, Card, Choice, Field, Row, Select
from bot.render.text import escape

VERB = "server-setup"
SAVED = later("✅ Saved.")


class Section(NamedTuple):
    """One thing to set. Its `text` and `troubles` always show, and its `rows`, three at most, while it is open."""

    key: str
    title: str
    text: str
    rows: Sequence[Row]
    troubles: Sequence[str] = ()
    order: int = 50
    """Sections are listed from the lowest, so that each follows those that it builds on."""


@dataclass(slots=True)
class SettingUp:
    """Asked for each feature's sections. `draft` is the first half of a two-step choice in the `opened` one."""

    reply: Reply
    opened: str
    draft: str
    sections: list[Section] = field(default_factory=list)

    def draft_of(self, key: str) -> str:
        return self.draft if key == self.opened else ""


async def show_setup(house: House, reply: Reply, place: str = "", news: str = "") -> None:
    """Show the panel at `place`, which is a section's `key` or `key:draft`. It opens on the first by default."""
    house.venues.require_bot_user(as_manager(reply).guild_id)
    opened, _, draft = place.partition(":")
    sections = sorted((await house.events.ask(SettingUp(reply, opened, draft))).sections, key=lambda one: one.order)
    at = next((nth for nth, one in enumerate(sections) if one.key == opened), 0)
    fields = [Field(one.title, "\n".join([one.text, *(f"⚠️ {why}" for why in one.troubles)])) for one in sections]
    menu = Select(
        VERB, tr("Choose what to set"), [Choice(one.key, one.title, chosen=one is sections[at]) for one in sections]
    )
    onward = [Button(f"{VERB}:{one.key}", tr("Next"), BLUE) for one in sections[at + 1 : at + 2]]
    text = tr("All of this is optional, and each choice is saved at once.")
    # The news goes last, since on a phone only the end of the card is on screen with the menus.
    card = Card(tr("⚙️ Set up"), text, fields=fields, footer=news, rows=[menu, *sections[at].rows, onward])
    await reply.replace(await house.visibility.masked(reply, card))


def setter(key: str, change: Callable[[House, Click], Awaitable[str | None]]) -> Handler:
    """Return the handler of a section's control. It checks Manage Server, makes the change, and redraws the panel.

    `change` may return news to show in place of the usual confirmation.
    """

    async def handle(house: House, click: Click) -> None:
        as_manager(click.reply)
        try:
            news = await change(house, click) or tr(SAVED)
        except (RefusedError, InputError) as error:
            await show_setup(house, click.reply, key)  # Or else the menu would go on showing the refused choice.
            await click.reply.send(f"⚠️ {escape(str(error))}")
        else:
            await show_setup(house, click.reply, key, news)

    return handle


def channel_menu(action: str, placeholder: str, kinds: Sequence[discord.ChannelType] = permissions.THREADED) -> Select:
    return Select(action, placeholder, (), channel_types=[kind.value for kind in kinds])


def manager_of(reply: Reply) -> discord.Member:
    if (manager := reply.member()) is None:
        raise RefusedError("I cannot reach this server just now. Please try again in a moment.")
    return manager


def chosen_channel(click: Click) -> discord.abc.GuildChannel:
    """Return the channel that was picked in a `channel_menu`."""
    if (channel := manager_of(click.reply).guild.get_channel(int(click.value))) is None:
        raise RefusedError(DELETED)
    return channel


def require_may_post(theirs: discord.Permissions) -> None:
    """Refuse to post for a manager in a channel where they could not."""
    if not (theirs.administrator or (theirs.view_channel and theirs.send_messages)):
        raise RefusedError("You cannot post in that channel yourself. Choose one where you can.")
