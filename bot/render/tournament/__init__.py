"""How the tournament reads."""
