"""The duel, in words."""
