"""The handlers of a competition's buttons and menus."""
