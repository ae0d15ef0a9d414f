"""/battle."""
