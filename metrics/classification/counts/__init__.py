"""Scores of a binary classifier, from the four counts of its confusion matrix."""
