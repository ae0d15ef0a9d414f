"""The battle and the Gauntlet."""

from bot.chat.house import Plugin
from bot.games.battle.chances.classic import BattleForecaster
from bot.games.battle.chances.gauntlet import GauntletForecaster
from bot.games.battle.classic import Classic
from bot.games.battle.gauntlet import Gauntlet
from bot.games.registry import Ruleset
from bot.render.battle import gauntlet, guide
from bot.render.battle.map import MAP
from cogs.battle import commands, flags, shortcuts, workshop

PLUGIN = Plugin(
    cog=commands.BattleCog,
    verbs=workshop.VERBS | shortcuts.VERBS | {MAP: commands.show_map},
    rulesets=[
        Ruleset(Classic, guide.LOOK, BattleForecaster, [flags.FILE, flags.SETUP]),
        Ruleset(Gauntlet, gauntlet.LOOK, GauntletForecaster, [flags.TWIST], daily=True),
    ],
)
