"""The one frozen value that the five tabs show, and the results that follow from it."""
