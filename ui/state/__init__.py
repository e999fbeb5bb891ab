"""A page's state: the visitor's input, uploads, query parameters, history and cached results."""

from .fields import Data, Fields, FormatTabs, Options, Tabs, switch
from .inputs import State

__all__ = ["Data", "Fields", "FormatTabs", "Options", "State", "Tabs", "switch"]
