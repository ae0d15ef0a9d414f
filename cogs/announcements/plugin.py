"""Announcements of competitions and cups."""

from bot.chat.house import Plugin
from bot.chat.plans import ListingPlans
from cogs.announcements import scheduled_events, store, winners

PLUGIN = Plugin(
    services=[scheduled_events.ScheduledEvents, winners.Winners],
    events={ListingPlans: scheduled_events.list_hosted},
    commit_hooks={"cogs.announcements.winners.commit_hook": winners.commit_hook},
    tables=store.TABLES,
)
