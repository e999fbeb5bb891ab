"""Exact match and token F1, for short answers."""
