"""One function for each skill, which makes a problem from the rolls of the dice."""
