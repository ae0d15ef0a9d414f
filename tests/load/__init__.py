"""The benchmark: `python -m tests.load`."""
