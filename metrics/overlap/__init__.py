"""Metrics that compare a candidate text with reference texts."""
