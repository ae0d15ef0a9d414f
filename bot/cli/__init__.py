"""The jester command."""
