"""Mirroring one channel's combat log in another."""
