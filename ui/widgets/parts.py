"""Choosing which part of a long list is drawn."""

from .form import Form


def first_shown(form: Form, name: str, label: str, count: int, most: int) -> int:
    """Let the visitor choose a part of a long list, and return the index at which it starts.

    A list of up to `most` items is shown whole, so no widget is drawn.
    """
    if count <= most:
        return 0
    parts = {
        str(start): f"{start + 1:,} to {min(start + most, count):,}"
        for start in range(0, count, most)
    }
    return int(form.select(name, label, parts))
