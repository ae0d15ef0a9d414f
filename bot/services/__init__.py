"""Work that runs by itself or across tables."""
