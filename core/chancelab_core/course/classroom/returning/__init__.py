"""What goes back: the gradebook, a page for each student, and a picture of the class."""
