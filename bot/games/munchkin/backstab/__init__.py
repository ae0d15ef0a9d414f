"""Munchkin: Backstab."""
