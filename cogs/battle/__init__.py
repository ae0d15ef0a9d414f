"""/battle, the set-up editor and the daily Gauntlet."""

from bot.chat.house import Plugin
from bot.games.battle.gauntlet import Gauntlet
from bot.render.battle.gauntlet import SCORES
from bot.store.battle.gauntlet import TABLES
from cogs.battle import gauntlet, workshop
from cogs.battle.commands import BattleCog

PLUGIN = Plugin(
    cog=BattleCog,
    verbs=workshop.VERBS | {SCORES.action: gauntlet.show_scores},
    default_options={Gauntlet: gauntlet.todays_options},
    spoilers={Gauntlet: gauntlet.route_spoiler},
    commit_hooks=[gauntlet.record_run],
    tables=TABLES,
)
