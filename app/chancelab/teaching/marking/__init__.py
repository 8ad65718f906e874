"""The marking window: Collect, Score, The class and Give back."""
