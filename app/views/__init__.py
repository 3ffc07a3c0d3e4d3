"""The window: a folder for each screen, and no game rules."""
