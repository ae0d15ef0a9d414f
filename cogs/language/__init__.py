"""The language of a server's public messages."""
