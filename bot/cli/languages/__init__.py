"""The translators' tool: `python -m bot.cli.languages`."""
