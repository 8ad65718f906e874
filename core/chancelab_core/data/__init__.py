"""Rows and their labels: drawn from a known truth, or taken from a table."""
