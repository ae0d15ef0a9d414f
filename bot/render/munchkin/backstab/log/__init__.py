"""Backstab's log: what happened, the rule behind it, and what the Jester makes of it."""
