"""A user's table: read it (`source`), choose what to use (`plan`) and split it (`prepare`)."""
