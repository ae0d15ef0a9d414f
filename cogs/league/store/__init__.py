"""The league's queries."""
