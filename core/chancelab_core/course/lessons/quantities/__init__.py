"""The named figures that a lesson may ask for or quote. Saved assignments rely on these names."""
