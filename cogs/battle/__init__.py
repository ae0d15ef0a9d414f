"""The battle and the Gauntlet, with the set-up editor."""
