"""How noughts and crosses is shown."""
