"""The Bayes / Gini tab."""
