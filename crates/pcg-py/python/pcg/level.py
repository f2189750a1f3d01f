"""A 2D level."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .records import Record


@dataclass(frozen=True)
class Level:
    """Arrays are indexed by row from the top and then column. A record's cell is [column, row]."""

    record: Record
    """As `pcg level --format json` prints it: `legend`, `start`, `goal`, `things` and the rest."""

    @property
    def tiles(self) -> NDArray[np.str_]:
        """Each cell's symbol, which is a key of the record's `legend`."""
        return np.array(self.record["rows"]).view("U1").reshape(-1, self.record["width"])

    @property
    def solid(self) -> NDArray[np.bool_]:
        return self._having("solid")

    @property
    def deadly(self) -> NDArray[np.bool_]:
        return self._having("deadly")

    def _having(self, flag: str) -> NDArray[np.bool_]:
        symbols = [symbol for symbol, tile in self.record["legend"].items() if tile[flag]]
        return np.isin(self.tiles, np.array(symbols, dtype="U1"))

    def __str__(self) -> str:
        return "\n".join(self.record["rows"])

    def __repr__(self) -> str:
        return "<pcg.Level {recipe}, {width} by {height}>".format_map(self.record)
