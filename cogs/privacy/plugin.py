"""/privacy."""

from bot.chat.house import Plugin
from cogs.privacy.commands import VERBS, PrivacyCog

PLUGIN = Plugin(cog=PrivacyCog, verbs=VERBS)
