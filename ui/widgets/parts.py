"""Choosing which part of a long list is drawn."""

from .form import Form


def first_shown(form: Form, name: str, label: str, count: int, most: int) -> int:
    """The index at which the chosen part starts. Up to `most` items, there is nothing to ask."""
    if count <= most:
        return 0
    parts = {
        str(start): f"{start + 1:,} to {min(start + most, count):,}"
        for start in range(0, count, most)
    }
    return int(form.select(name, label, parts))
