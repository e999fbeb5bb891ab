"""A model that picks one of several classes."""
