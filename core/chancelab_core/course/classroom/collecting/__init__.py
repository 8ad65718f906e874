"""What a teacher downloads: the hand-ins, who sent each, and the class list."""
