"""The Classic duel and Showdown."""

from bot.chat.house import Plugin
from bot.games.duel.chances import ShowdownForecaster
from bot.games.duel.classic import Classic
from bot.games.duel.showdown import Showdown
from bot.games.registry import Ruleset
from bot.render.duel import classic, showdown
from cogs.duel.commands import DuelCog

PLUGIN = Plugin(
    cog=DuelCog,
    rulesets=[Ruleset(Classic, classic.LOOK), Ruleset(Showdown, showdown.LOOK, ShowdownForecaster)],
)
