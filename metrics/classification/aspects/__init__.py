"""Scores for models that give a text any number of labels (aspects), with optional sentiments."""
