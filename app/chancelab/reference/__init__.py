"""The reference that both modes share."""
