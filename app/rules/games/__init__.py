"""A folder for each game’s own procedures, and the one registry that reaches them."""
