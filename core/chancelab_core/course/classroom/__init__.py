"""A teacher's work: setting an assignment, giving each student rows, and marking."""
