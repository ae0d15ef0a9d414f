"""Kicks and bars."""
