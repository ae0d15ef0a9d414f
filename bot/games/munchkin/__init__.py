"""Munchkin."""
