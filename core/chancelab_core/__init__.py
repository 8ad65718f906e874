"""Every number that the lab shows is computed here, without Qt. Start at `models.logistic`."""
