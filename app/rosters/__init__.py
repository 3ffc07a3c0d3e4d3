"""Rosters coming in from other tools, and going out as text."""
