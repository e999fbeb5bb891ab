"""The tile of a result that is only ever right or wrong."""

from ..core.outline import Tile
from ..core.values import short


class VerdictTile(Tile):
    """A tile that shows 1 or 0, since four decimals would suggest that values between can occur."""

    @property
    def figure(self) -> str:
        return short(self.result.value)
