"""The teacher’s dialogs: making an assignment, and marking it."""
