"""What to take from the columns: the label, the features and the split."""
