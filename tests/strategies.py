"""Inputs for property tests."""

from hypothesis import strategies as st

# Round probabilities make ties, and values on bin edges, common.
probability = st.one_of(st.integers(0, 20).map(lambda i: i / 20), st.floats(0, 1))


def scored_cases(min_size=1):
    """Probabilities and labels, as two lists."""
    pairs = st.lists(st.tuples(probability, st.booleans()), min_size=min_size, max_size=40)
    return pairs.map(lambda cases: ([p for p, _ in cases], [y for _, y in cases]))
