"""A pack, with everything that it extends merged in."""
