"""Packs as data: merging, checking and editing them, and offering their changes to a gang."""
