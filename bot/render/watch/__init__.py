"""What a spectator is shown of a game with chances."""
