"""What outlasts a game: predictions, ratings and honours, from an outcome that fits every game."""
