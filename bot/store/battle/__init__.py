"""The battle's own tables."""
