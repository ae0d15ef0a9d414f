"""The sessions that this process runs: locking, storing and timing them."""
