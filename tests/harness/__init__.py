"""A fake Discord on loopback, and the means to run the real bot against it."""
