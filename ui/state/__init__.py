"""What a visitor gave a page: its input, uploads, address and history, and work done on them."""

from .address import LONGEST_LINK
from .fields import Fields, Options, Ways, switch
from .inputs import State

__all__ = ["LONGEST_LINK", "Fields", "Options", "State", "Ways", "switch"]
