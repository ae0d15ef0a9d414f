"""The tournament's own tables."""
