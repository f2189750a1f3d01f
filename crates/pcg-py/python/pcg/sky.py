"""What can be seen from one place."""

from collections.abc import Mapping
from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import SKY_STAR, Rows
from ._requests import Answerer, Reply, to_json, whole
from .records import Record, SkyBody


class Sky(Answerer):
    """From `World.sky`. The first question makes the search, and later edits do not change it."""

    def __init__(self, native: _native.Sky) -> None:
        self._native = native

    def _reply(self, request: Mapping[str, object]) -> Reply:
        return self._native.call(to_json(request))

    def describe(self) -> Record:
        """`position_ly`, `magnitude`, the number of `stars`, `radius_ly` and the `horizon`."""
        return cast(Record, self._ask("describe"))

    def stars(self) -> Rows:
        """Every star, brightest first.

        The columns are `id`, `direction` in the galaxy's axes, `magnitude`, `extinction_mag`,
        `distance_ly`, and `color` in linear RGB.
        """
        return self._native.stars().view(SKY_STAR)

    def star_records(self, count: int | None = None, *, skip: int = 0) -> list[Record]:
        """The records of `pcg sky`, brightest first."""
        return cast(list[Record], self._ask("stars", count=count, skip=skip))

    def bodies(self) -> list[SkyBody]:
        """The suns, planets and moons of the viewer's own system, brightest first."""
        return cast(list[SkyBody], self._ask("bodies"))

    def nebulae(self) -> list[Record]:
        """Nearest first."""
        return cast(list[Record], self._ask("nebulae"))

    def pixels(self, size: int, *, cube: bool = False, exposure: float = 0) -> NDArray[np.float32]:
        """Linear RGB, in rows from the top. `exposure` is in stops.

        The shape is (size / 2, size, 3), or with `cube` (6, size / 4, size / 4, 3).
        """
        size = whole("size", size, 32)
        width = size // 4 if cube else size
        height = 6 * width if cube else size // 2
        step = max(1, _native.MAX_SKY_PIXELS // max(1, width))
        # A size too small to have a row is still asked for, to be refused.
        spans = ([top, min(height, top + step)] for top in range(0, height or 1, step))
        strips = [
            self._ask("pixels", size=size, cube=cube, exposure=exposure, rows=rows)
            for rows in spans
        ]
        shape = (6, width, width, 3) if cube else (height, width, 3)
        return cast(NDArray[np.float32], np.concatenate(strips).view("<f4").reshape(shape))

    def picture(
        self,
        size: int,
        *,
        format: Literal["png", "hdr"] = "png",
        cube: bool = False,
        exposure: float = 0,
    ) -> bytes:
        """The file that `pcg sky --out` writes. A cube's faces lie one below another."""
        return bytes(self._ask("picture", size=size, format=format, cube=cube, exposure=exposure))
