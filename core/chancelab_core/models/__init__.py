"""The mathematics of logistic regression. A student starts at `logistic`."""
