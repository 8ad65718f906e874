"""The report that a learner hands in: writing it, and saving it as HTML or PDF."""
