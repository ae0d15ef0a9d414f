"""The files that users bring to a battle."""
