"""What outlasts a game: profiles, leaderboards, ratings and achievements."""
