"""Multiclass scores, for a model that picks one of several classes."""
