"""How Classic Munchkin reads."""
