"""The tournament show."""

from bot.chat.house import Plugin
from bot.games.registry import Ruleset
from bot.games.tournament.classic import Classic
from bot.render.tournament.guide import LOOK
from bot.sessions.events import Loading
from cogs.tournament import cli, commands, controls, fighter, predictions, store

PLUGIN = Plugin(
    cog=commands.TournamentCog,
    verbs=fighter.VERBS | controls.VERBS,
    rulesets=[Ruleset(Classic, LOOK, flags=[cli.PER_BRACKET])],
    organisers={Classic: fighter.FighterOrganiser},
    events={Loading: predictions.attach},
    tables=store.TABLES,
    cli=[cli.odds],
)
