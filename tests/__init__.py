"""Every test and script here reads games, so all need the plugins' rulesets, which importing the client installs."""

import bot.client  # noqa: F401
