"""The Classic duel and Showdown."""
