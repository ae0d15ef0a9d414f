"""`jester demo`: the real bot in a simulated server."""
