"""What a visitor gave a page: its input, uploads, address and history, and work done on them."""

from .address import LONGEST_LINK
from .fields import Data, Fields, FormatTabs, Options, Tabs, switch
from .inputs import State

__all__ = ["LONGEST_LINK", "Data", "Fields", "FormatTabs", "Options", "State", "Tabs", "switch"]
