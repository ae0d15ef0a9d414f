"""Munchkin and Backstab."""

from bot.chat.events import ListingSettings, ShowingRules
from bot.chat.house import House, Plugin
from bot.games.munchkin.backstab.chances import BackstabForecaster
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.chances import ClassicForecaster
from bot.games.munchkin.classic import Classic
from bot.games.registry import Ruleset
from bot.render.munchkin.backstab import narrator as backstab
from bot.render.munchkin.classic import narrator as classic
from bot.sessions.events import Committing, Loading
from cogs.munchkin import commands, own_cards, settings, store, trust


async def _attach(house: House, event: Loading) -> None:
    await own_cards.attach(house, event)
    await trust.attach(house.database, event.session)


PLUGIN = Plugin(
    cog=[commands.MunchkinCog, settings.CardCommands],
    rulesets=[
        Ruleset(Classic, classic.LOOK, ClassicForecaster, [commands.DECK]),
        Ruleset(Backstab, backstab.LOOK, BackstabForecaster),
    ],
    events={
        Loading: _attach,
        Committing: trust.attach_for_new_seats,
        ListingSettings: settings.list_settings,
        ShowingRules: own_cards.add_to_rules,
    },
    commit_hooks={"cogs.munchkin.trust": trust.record},
    tables=store.TABLES,
)
