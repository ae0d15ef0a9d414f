"""The daily Gauntlet: its route, scores, streaks and post."""
