"""The controls, forms and theme that every screen uses."""
