"""`make kills`: the real bot is killed again and again in mid-play, and what it left is audited."""
