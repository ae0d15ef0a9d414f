"""Shows one channel's games in the channels that follow it."""
