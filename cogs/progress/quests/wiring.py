"""The ways in to the Quests card."""

from bot.chat.events import ListingGames
from bot.chat.house import Click, House
from bot.language import tr
from bot.render.cards import Button
from cogs.league.preferences import calendar_of
from cogs.progress import renown, store
from cogs.progress.quests.cards import quests_card
from cogs.progress.quests.pool import pool
from cogs.progress.quests.week import quests_of, week_ends, week_of


def add_to_play(_: House, event: ListingGames) -> None:
    event.buttons.append(Button("quests", tr("Quests"), emoji="📜"))


async def show(house: House, click: Click) -> None:
    """Show the quests of the member whom the button names, or else of whoever pressed it."""
    reply = click.reply
    user_id = int(click.value) if click.value else reply.person.id
    calendar = await calendar_of(house.database, reply.guild_id)
    week = week_of(calendar, house.scheduler.now())
    progress = await store.quest_progress(house.database, reply.guild_id, user_id, week)
    quests = quests_of(reply.guild_id, week)
    await reply.send(quests_card(quests, progress, user_id, renown.rules().quest, week_ends(calendar, week)))


VERBS = {"quests": show}
DATA = (pool,)
