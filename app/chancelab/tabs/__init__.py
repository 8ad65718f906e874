"""One package for each tab, one module for each page. No tab imports another."""
