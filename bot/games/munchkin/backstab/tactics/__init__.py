"""How a bot plays Backstab, from its own seat's view."""
