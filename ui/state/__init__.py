"""What a visitor gave a page: its inputs, its uploads, its address, and work done on them."""

from .address import LONGEST_LINK
from .inputs import Fields, Options, State, arrive, switch

__all__ = ["LONGEST_LINK", "Fields", "Options", "State", "arrive", "switch"]
