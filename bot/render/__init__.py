"""Events into words, and states into boards and pictures."""
