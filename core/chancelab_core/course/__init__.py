"""Lessons, assignments and marking."""
