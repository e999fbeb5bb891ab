"""Metrics of search: how well a list of results is ordered."""
