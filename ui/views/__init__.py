"""Helpers for individual pages. Each module is named after its page or the part that it draws."""
