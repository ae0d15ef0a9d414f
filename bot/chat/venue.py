"""Whether a game can be played in a place, and what to do if not."""
