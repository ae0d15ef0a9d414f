"""The chances of the party and of its enemies."""
