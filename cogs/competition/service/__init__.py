"""Opens a competition's tables, and takes their results to its hub."""
