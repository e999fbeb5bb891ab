"""Precision and recall at k, reciprocal rank, average precision and nDCG, as in trec_eval."""
