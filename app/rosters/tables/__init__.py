"""From rows of cells to a gang."""
