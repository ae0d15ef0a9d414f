"""Competitions that members play: a Swiss or a knockout, with each table in a thread.

A competition is a session, its hub, whose seats are the entrants and in which nobody moves. `rules` pairs and ranks
them as pure functions, `service` opens the missing tables and takes their results to the hub, `cards` draws it all, and
`controls` handles the clicks. Shared code reaches it through `organiser`, `guards` and each table's `FixturePolicy`.
"""
