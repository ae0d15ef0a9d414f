"""/play, /help, the /game commands and the first-game tip."""
