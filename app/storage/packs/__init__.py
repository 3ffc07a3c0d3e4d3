"""Packs on disk: finding, reading, writing and sharing them."""
