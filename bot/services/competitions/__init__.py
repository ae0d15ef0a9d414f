"""Competitions that members play: opening each round's tables, and taking their results to the hub."""
