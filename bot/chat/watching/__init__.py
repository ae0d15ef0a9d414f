"""What spectators see of a game: its chances as far as the board has shown it, on cards that keep up."""
