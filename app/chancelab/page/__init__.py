"""What all pages have in common, and the list of them."""
