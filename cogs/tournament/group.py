"""The /tournament group, which the show's commands and the competitions' share."""

from discord import app_commands

TOURNAMENT = app_commands.Group(name="tournament", description="The Jester's show, and competitions that members play")
