"""Perplexity from probabilities that someone already has."""
