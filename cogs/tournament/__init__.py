"""/tournament."""
