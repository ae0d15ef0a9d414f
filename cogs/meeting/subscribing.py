"""Notify me: a member chooses the games that may call them."""

from contextlib import suppress

from bot.chat.events import ListingGames, PlayerArrived
from bot.chat.house import Click, House
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError, StoreError
from bot.language import tr
from bot.render.cards import Button, Card
from bot.sessions.preferences import load_preferences
from cogs.meeting import cards, store


def add_to_play(_: House, event: ListingGames) -> None:
    event.buttons.append(Button("notify", tr("Notify me"), emoji="🔔"))


async def _subscriptions(house: House, reply: Reply) -> list[store.Subscription]:
    return await store.of_member(house.database, reply.guild_id, reply.person.id, int(house.scheduler.now()))


async def _card(house: House, reply: Reply) -> Card:
    keys = [one.ruleset for one in await _subscriptions(house, reply)]
    return cards.subscriptions(keys, pings=(await load_preferences(house.database, reply.guild_id)).table.pings)


async def show(house: House, click: Click) -> None:
    await click.reply.send(await _card(house, click.reply))


async def change(house: House, click: Click) -> None:
    """Apply `on:ruleset`, `off:ruleset`, or `off` for all of them."""
    reply = click.reply
    now = int(house.scheduler.now())
    switch, _, key = click.value.partition(":")
    if switch == "off":
        stopped = [one for one in await _subscriptions(house, reply) if key in ("", one.ruleset)]
        statements = [store.keep_rest(reply.guild_id, reply.person.id, now), *map(store.unsubscribe, stopped)]
    elif key in cards.callable_modes():
        statements = [store.subscribe(store.Subscription(reply.guild_id, reply.person.id, key))]
    else:
        raise RefusedError("That game is no longer offered. Press Notify me in /play for a new list.")
    await house.database.write(store.drop_lapsed(reply.guild_id, now), *statements)
    await reply.replace(await _card(house, reply))


async def note_answer(house: House, event: PlayerArrived) -> None:
    """Count a member who plays at any table as having answered their calls."""
    with suppress(StoreError):  # Their next table will do as well.
        if ignored := [one for one in await _subscriptions(house, event.reply) if one.ignored_days]:
            await house.database.write(*(store.update(one._replace(ignored_days=0)) for one in ignored))
