"""The controls that every game shares."""
