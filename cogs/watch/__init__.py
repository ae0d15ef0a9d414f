"""Watching a game, backing a side, and the recap under a finale."""
