"""How Munchkin reads."""
