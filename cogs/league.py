"""/profile and /leaderboard."""

from bot.chat.commands import HouseCog


class LeagueCog(HouseCog):
    """/profile and /leaderboard."""
