"""Notify me and Call players: members ask to hear of lobbies, and a lobby pings them."""
