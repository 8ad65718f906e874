"""From marked hand-ins to a score for each student, with the teacher’s own decisions."""
