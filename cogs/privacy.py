"""/privacy."""

from bot.chat.commands import HouseCog


class PrivacyCog(HouseCog):
    """/privacy."""
