"""Munchkin and Backstab, with a server's own names for their cards."""
