"""Slash commands: read the options, call a session, reply."""
