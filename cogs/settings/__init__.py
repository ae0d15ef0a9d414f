"""/settings. Each file adds its subcommands to the group, in a class that the cog inherits."""

from bot.chat.house import Plugin
from cogs.settings import champion_role
from cogs.settings.bars import BarCommands
from cogs.settings.cards import CardCommands
from cogs.settings.channels import ChannelCommands
from cogs.settings.cup import ZONE, CupCommands, zone_chosen
from cogs.settings.league import LeagueCommands
from cogs.settings.lines import LineCommands
from cogs.settings.tables import TableCommands


class SettingsCog(TableCommands, ChannelCommands, LineCommands, CardCommands, CupCommands, LeagueCommands, BarCommands):
    """What a server's managers control."""


PLUGIN = Plugin(cog=SettingsCog, verbs={ZONE: zone_chosen, champion_role.VERB: champion_role.role_chosen})
