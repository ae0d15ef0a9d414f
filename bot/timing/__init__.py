"""Alarms, back-offs and rate limits."""
