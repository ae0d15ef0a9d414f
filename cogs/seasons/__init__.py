"""Monthly seasons: closing them, their reviews and the champion's role."""
