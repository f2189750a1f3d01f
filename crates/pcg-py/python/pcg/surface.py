"""A planet's or star's look."""

import json
from typing import Literal, TypedDict, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._requests import whole
from .records import Record


class Maps(TypedDict):
    """Each is indexed by row from the top, column and, if it has several, channel."""

    albedo: NDArray[np.uint8]
    """sRGB."""
    height: NDArray[np.float32]
    """Metres above sea level."""
    normal: NDArray[np.uint8]
    """In tangent space, with green up."""
    roughness: NDArray[np.uint8]
    emission: NDArray[np.uint8]
    """sRGB."""
    clouds: NDArray[np.uint8]
    """sRGB and opacity."""


class Surface:
    """From `World.surface`. Later edits do not change it."""

    def __init__(self, native: _native.Surface) -> None:
        self._native = native

    @property
    def values(self) -> Record:
        """Every resolved value. As `overrides`, they give the same surface again."""
        return cast(Record, json.loads(self._native.values()))

    @property
    def ring_radii(self) -> tuple[float, float] | None:
        """The inner and outer edges of its rings, in its own radii."""
        return self._native.ring_radii()

    def maps(
        self, width: int, *, face: Literal["px", "nx", "py", "ny", "pz", "nz"] | None = None
    ) -> Maps:
        """The whole globe, half as high as it is wide, or one square face of a cube map."""
        width = whole("width", width, 32)
        raw = self._native.maps(width, face)
        return {
            "albedo": raw["albedo"].reshape(-1, width, 3),
            "height": raw["height"].view(np.float32).reshape(-1, width),
            "normal": raw["normal"].reshape(-1, width, 3),
            "roughness": raw["roughness"].reshape(-1, width),
            "emission": raw["emission"].reshape(-1, width, 3),
            "clouds": raw["clouds"].reshape(-1, width, 4),
        }

    def rings(self, width: int) -> NDArray[np.uint8]:
        """sRGB and opacity at `width` steps from the rings' inner edge to the outer."""
        return self._native.rings(whole("width", width, 32)).reshape(-1, 4)

    def preview(self, size: int) -> NDArray[np.uint8]:
        """The lit globe, as a square of sRGB."""
        size = whole("size", size, 32)
        return self._native.preview(size).reshape(size, size, 3)

    def glb(self, width: int) -> bytes:
        """A glTF file of radius 1, whose maps are `width` wide."""
        return self._native.glb(whole("width", width, 32))
