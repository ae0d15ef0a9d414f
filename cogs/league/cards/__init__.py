"""Profiles, leaderboards, and what the league adds to a finale."""
