"""The window in which the report is written."""
