"""Jester, a Discord bot that hosts games in a channel."""
