"""The window and the command line: they show what the core computes."""

__version__ = "2.0.0"
