"""Metrics behind benchmark scores that have no page of their own."""
