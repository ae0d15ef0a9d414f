"""/tournament, members' own fighters and the controls of the show."""

from bot.chat.house import Plugin
from bot.games.tournament.classic import Classic
from bot.store.tournament.fighters import TABLES
from cogs.tournament import champions, controls, fighter
from cogs.tournament.commands import TournamentCog

PLUGIN = Plugin(
    cog=TournamentCog,
    verbs=fighter.VERBS | controls.VERBS | champions.VERBS,
    entries={Classic: fighter.entry},
    tables=TABLES,
    cup_mode=Classic,
)
