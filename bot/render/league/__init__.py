"""The league: profiles, leaderboards, and what it adds to a game's story."""
