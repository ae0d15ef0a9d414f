"""Swisses and knockouts that members play."""
