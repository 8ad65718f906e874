"""The lessons in the side panel, and what they do to the pages."""
