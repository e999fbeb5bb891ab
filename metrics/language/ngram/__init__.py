"""Perplexity of an n-gram model."""
