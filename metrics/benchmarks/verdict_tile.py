"""The tile of a result that is only ever right or wrong."""

from ..core.outline import Tile
from ..core.values import short


class VerdictTile(Tile):
    """One item scores 1 or 0, and four decimals would suggest that it could lie between."""

    @property
    def figure(self) -> str:
        return short(self.result.value)
