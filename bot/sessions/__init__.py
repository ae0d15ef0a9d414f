"""Lobbies, seats and clocks: one move at a time in each channel."""
