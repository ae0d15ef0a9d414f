"""The daily Gauntlet."""

from bot.chat.house import Plugin
from bot.chat.setup import SettingUp
from bot.games.battle.gauntlet import Gauntlet
from bot.render.boards import Additions
from cogs.daily import post, routes, runs, scores, settings, starting, store
from cogs.league.events import ListingProfile
from cogs.league.settings import ChangingLeague, DescribingLeague

PLUGIN = Plugin(
    cog=post.DailyCog,
    verbs=starting.VERBS | scores.VERBS | settings.VERBS,
    organisers={Gauntlet: routes.DailyOrganiser},
    events={
        Additions: scores.add_buttons,
        ListingProfile: scores.list_profile,
        ChangingLeague: settings.choose_daily,
        DescribingLeague: settings.describe,
        SettingUp: settings.add_section,
    },
    commit_hooks={"cogs.battle.gauntlet.record_run": runs.record_run},
    tables=store.TABLES,
)
