"""Reads the data folder and the files that users bring."""
