"""One package for each tab. A page's module ends in `_page`. No tab imports another."""
