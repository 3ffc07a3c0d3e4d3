"""Necromunda, with its editions, campaigns and scenarios."""
