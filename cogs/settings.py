"""/settings."""

from bot.chat.commands import HouseCog


class SettingsCog(HouseCog):
    """/settings."""
