"""A competition in the chat: its hub and its pictures."""
