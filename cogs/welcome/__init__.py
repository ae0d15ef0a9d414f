"""A new server's welcome, the way into the set-up panel, and the lasting Play panel."""
