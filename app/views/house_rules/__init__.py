"""The House rules pages: the packs, and forms that write them."""

PAGE = "house-rules"
"""The id of the list of packs. `PackRoute` gives that of one pack's page."""
