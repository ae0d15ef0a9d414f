"""The viewer that steps through a game that is over."""
