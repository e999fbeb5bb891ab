"""Perplexity under a real language model."""
