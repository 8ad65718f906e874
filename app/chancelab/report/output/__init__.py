"""The blocks as a PDF or a web page."""
