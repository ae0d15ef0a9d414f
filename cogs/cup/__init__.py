"""The weekly cup."""
