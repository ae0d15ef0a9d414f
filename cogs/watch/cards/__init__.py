"""The Watch card and the recap."""
