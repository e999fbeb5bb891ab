"""Tokenizers, and ways to match the tokens of two texts."""
