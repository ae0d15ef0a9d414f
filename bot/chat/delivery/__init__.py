"""Brings each channel up to date with what is stored."""
