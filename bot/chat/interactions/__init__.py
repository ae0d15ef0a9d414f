"""Clicks and forms coming in: their routing, and the controls that every game shares."""
