"""From rows of cells to typed columns."""
