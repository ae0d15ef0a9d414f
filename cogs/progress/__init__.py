"""What a member builds up over many games: an album, weekly quests, renown, and a title and arms to wear."""
