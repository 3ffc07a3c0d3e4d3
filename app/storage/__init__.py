"""The library folder: its files, journal and backups."""
