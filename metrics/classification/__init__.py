"""Metrics that compare predicted labels with actual ones."""
