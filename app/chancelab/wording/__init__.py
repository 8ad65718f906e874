"""Phrases and tables that the pages and the report share."""
