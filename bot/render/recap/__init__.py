"""The part of a finale that tells how the game went: its chart, its turning points and its awards."""
