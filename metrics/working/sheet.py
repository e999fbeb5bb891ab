"""What marks an explanation as a sheet of exercises, which is printed in a way of its own."""

from typing import NamedTuple


class Sheet(NamedTuple):
    """The explanation's `detail`. Each stage is an exercise, with its number in its title."""

    is_key: bool
