"""The window and the command line: they show what the core computes."""

__version__ = "1.0.0"
