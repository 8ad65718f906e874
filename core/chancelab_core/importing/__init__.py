"""A user's table goes one way: bytes → `cells` → `columns` → `choices` → `prepare`d data."""
