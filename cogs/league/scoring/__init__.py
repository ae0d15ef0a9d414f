"""What a finished game does to the standings."""
