"""The hub of a competition that members play: who meets whom in each round, and how they stand."""
