"""An assignment on paper, with its key, for a student who has no computer."""
