"""The party battle."""
