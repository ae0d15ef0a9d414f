"""The album: the cards that a member has collected by playing."""
