"""Taking a bot's seat in a game that one member began alone."""
