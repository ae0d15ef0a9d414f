"""The league."""

from functools import partial

from bot.chat.events import ListingSettings, Quitting
from bot.chat.house import Plugin
from bot.chat.setup import SettingUp
from bot.content.shipped import lines_of
from bot.sessions.events import Committing
from cogs.league import commands, forfeits, hook, settings, setup, unrated
from cogs.league.cards import postscript
from cogs.league.names import Names
from cogs.league.news import News
from cogs.league.scoring.achievements import achievements
from cogs.league.scoring.report import Recalled, Settled
from cogs.league.store.catalogue import TABLES

PLUGIN = Plugin(
    cog=[commands.LeagueCog, settings.LeagueCommands],
    verbs=commands.VERBS | setup.VERBS,
    services=[Names, News, unrated.Unrated],
    events={
        Committing: unrated.mark_unrated,
        Quitting: forfeits.warn,
        ListingSettings: settings.list_settings,
        SettingUp: setup.add_sections,
    },
    commit_hooks={"bot.sessions.league.commit_hook": hook.commit_hook},
    notes={
        Settled: lambda narrator, note: [postscript.settlement(narrator.names, note.report, narrator.forfeited)],
        Recalled: lambda narrator, note: postscript.remark(narrator, note.memory),
    },
    data=[achievements, partial(lines_of, postscript.TOPIC)],
    tables=TABLES,
)
