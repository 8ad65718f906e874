"""Chances that come from counting: Bayes' rule, naive Bayes, Gini and splits."""
