"""SQLite and PostgreSQL behind one interface, with their migrations."""
