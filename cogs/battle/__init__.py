"""/battle, the set-up editor and the daily Gauntlet."""

from bot.chat.house import Plugin
from bot.games.battle.gauntlet import Gauntlet
from bot.store.battle.gauntlet import TABLES
from cogs.battle import gauntlet, routes, scores, shortcuts, workshop
from cogs.battle.commands import BattleCog

PLUGIN = Plugin(
    cog=BattleCog,
    verbs=workshop.VERBS | routes.VERBS | scores.VERBS | shortcuts.VERBS,
    default_options={Gauntlet: routes.todays_options},
    commit_hooks={"cogs.battle.gauntlet.record_run": gauntlet.record_run},
    profile_facts=[scores.profile_facts],
    tables=TABLES,
)
