"""How Backstab reads."""
