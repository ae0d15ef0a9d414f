"""Telling a server of its competitions and cups: scheduled events before them, and their winners after."""
