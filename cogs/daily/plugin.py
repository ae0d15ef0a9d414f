"""The daily Gauntlet."""

from bot.chat.house import Plugin
from bot.games.battle.gauntlet import Gauntlet
from cogs.daily import post, routes, runs, scores, starting, store
from cogs.league.events import ListingProfile

PLUGIN = Plugin(
    cog=post.DailyCog,
    verbs=starting.VERBS | routes.VERBS | scores.VERBS,
    organisers={Gauntlet: routes.DailyOrganiser},
    events={ListingProfile: scores.list_profile},
    commit_hooks={"cogs.battle.gauntlet.record_run": runs.record_run},
    tables=store.TABLES,
)
