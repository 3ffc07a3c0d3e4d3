"""Looking after the library: backups, troubles and moving it."""
