"""How the battle reads."""
