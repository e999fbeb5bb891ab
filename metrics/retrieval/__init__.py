"""Metrics of search: precision and recall at k, reciprocal rank, average precision and nDCG."""
