"""/settings show, and the settings of a server's tables."""
