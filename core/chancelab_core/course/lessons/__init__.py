"""Lessons: reading them, setting their steps up, and checking answers."""
