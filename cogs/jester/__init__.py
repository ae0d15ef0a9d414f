"""The Jester's memory of what each server has heard, and a server's own lines for him."""
