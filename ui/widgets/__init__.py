"""Widgets that any page can use. None is specific to one metric."""
