"""What the report says, as plain blocks."""
