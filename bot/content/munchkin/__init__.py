"""The files that users bring to Munchkin."""
