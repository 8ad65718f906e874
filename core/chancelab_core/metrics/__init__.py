"""Judging estimates: calibration, thresholds and costs. Nothing here knows a model."""
