"""Mordheim, and Clan Moulder."""
