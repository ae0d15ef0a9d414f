"""The champion's role."""
