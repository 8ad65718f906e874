"""What a saved file holds: the experiment, and all that undo must not reach."""
