"""The Probability tab."""
