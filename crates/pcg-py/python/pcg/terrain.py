"""A solid planet's ground.

In the planet's axes Y is north, Z is latitude and longitude 0, and X is 90 degrees east.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypedDict, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import OBJECT, Rows, with_texts
from ._requests import Answerer, Reply, to_json, whole
from .records import GroundPoint, Record


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles that are anticlockwise from above. Each array has a row for each item."""

    positions: NDArray[np.float32]
    normals: NDArray[np.float32]
    uvs: NDArray[np.float32]
    """From (0, 0) at the top left."""
    colors: NDArray[np.uint8]
    """sRGB."""
    triangles: NDArray[np.uint32]

    @classmethod
    def _of(cls, arrays: Sequence[NDArray[np.uint8]]) -> Self:
        positions, normals, uvs, colors, triangles = arrays
        return cls(
            positions.view(np.float32).reshape(-1, 3),
            normals.view(np.float32).reshape(-1, 3),
            uvs.view(np.float32).reshape(-1, 2),
            colors.reshape(-1, 3),
            triangles.view(np.uint32).reshape(-1, 3),
        )


@dataclass(frozen=True, eq=False)
class Meshes:
    """Positions are metres from `origin_m`, which is from the planet's centre."""

    origin_m: NDArray[np.float64]
    ground: Mesh
    water: Mesh
    """It has no triangles if all is dry."""

    @classmethod
    def _of(
        cls,
        origin_m: Sequence[float],
        ground: Sequence[NDArray[np.uint8]],
        water: Sequence[NDArray[np.uint8]],
    ) -> Self:
        return cls(np.array(origin_m), Mesh._of(ground), Mesh._of(water))


@dataclass(frozen=True, eq=False)
class Scattered:
    """Rocks and plants."""

    objects: Rows
    """`layer`, `item`, `id`, `lat`, `lon`, `height_m`, `size_m`, `heading_deg`, `position_m` from
    the planet's centre, and `local_m` on the mesh of `Grid.meshes`."""
    too_dense: list[str]
    """The layers that are left out, as they have over 200,000 spots here."""


class Layers(TypedDict):
    """Each is indexed by row from the top, column and, if it has several, channel."""

    height_m: NDArray[np.float32]
    normal: NDArray[np.float32]
    """In the planet's axes."""
    water_depth_m: NDArray[np.float32]
    biome: NDArray[np.uint8]
    """This, `material` and `water` are places in the lists of `Terrain.describe`."""
    material: NDArray[np.uint8]
    water: NDArray[np.uint8]
    river: NDArray[np.uint8]
    """How strongly a river shows."""
    color: NDArray[np.uint8]
    """sRGB."""
    roughness: NDArray[np.uint8]
    emission: NDArray[np.uint8]
    """sRGB."""
    temperature_k: NDArray[np.float32]
    rain_mm: NDArray[np.float32]


class Grid:
    """A square of ground, from `Terrain.patch` or `Terrain.tile`."""

    def __init__(self, native: _native.Grid, samples: int) -> None:
        self._native = native
        self.samples = samples
        """How many there are along each side."""
        self.cell_m = native.cell_m()
        """The distance between them."""
        self.axes: NDArray[np.float64] = np.array(native.axes())
        """Its right, up and bottom in the planet's axes. For a patch: east, up and south."""

    @cached_property
    def layers(self) -> Layers:
        square = (self.samples, self.samples, -1)
        height, normal, depth, kind, color, emission, climate, *_ = (
            layer.reshape(square) for layer in self._native.layers()
        )
        return {
            "height_m": height.view(np.float32)[..., 0],
            "normal": normal.view(np.float32),
            "water_depth_m": depth.view(np.float32)[..., 0],
            "biome": kind[..., 0],
            "material": kind[..., 1],
            "water": kind[..., 2],
            "river": kind[..., 3],
            "color": color[..., :3],
            "roughness": color[..., 3],
            "emission": emission[..., :3],
            "temperature_k": climate.view(np.float32)[..., 0],
            "rain_mm": climate.view(np.float32)[..., 1],
        }

    def meshes(self) -> Meshes:
        """Upright, along `axes`, from sea level under the middle. Vertices follow the samples."""
        return Meshes._of(*self._native.meshes())

    def scatter(self) -> Scattered:
        layers, items, numbers, too_dense = self._native.scatter()
        return Scattered(with_texts(numbers.view(OBJECT), layer=layers, item=items), too_dense)

    def glb(self) -> bytes:
        """`meshes` as a glTF file."""
        return self._native.glb()


class Terrain(Answerer):
    """From `World.terrain`. Later edits do not change it. Angles are in degrees."""

    def __init__(self, native: _native.Ground) -> None:
        self._native = native

    def _reply(self, request: Mapping[str, object]) -> Reply:
        return self._native.call(to_json(request))

    def describe(self) -> Record:
        """`radius_m`, `height_range_m`, `scatter_layers`, `biomes`, `materials` and `waters`."""
        return cast(Record, self._ask("describe"))

    def point(self, lat: float, lon: float, *, at_days: float = 0) -> GroundPoint:
        """The record of `pcg ground`."""
        return cast(GroundPoint, self._ask("points", places=[[lat, lon]], at_days=at_days)[0])

    def heights(
        self, lat: ArrayLike, lon: ArrayLike, *, spacing_m: float = 0
    ) -> NDArray[np.float32]:
        """Metres above sea level, in the shape to which `lat` and `lon` broadcast.

        Detail finer than `spacing_m` is left out, which makes a wide survey much quicker.
        """
        places = np.stack(np.broadcast_arrays(lat, lon), axis=-1).astype(np.float64)
        heights = self._native.heights(np.ascontiguousarray(places.reshape(-1, 2)), spacing_m)
        return heights.view(np.float32).reshape(places.shape[:-1])

    def sites(
        self,
        count: int,
        *,
        lat: float = 0,
        lon: float = 0,
        within_m: float | None = None,
        radius_m: float | None = None,
        max_slope_deg: float | None = None,
        at_days: float = 0,
    ) -> list[GroundPoint]:
        """Up to `count` flat, dry places, nearest to `lat` and `lon` first."""
        limits = {"within_m": within_m, "radius_m": radius_m, "max_slope_deg": max_slope_deg}
        found = self._ask("sites", count=count, lat=lat, lon=lon, at_days=at_days, **limits)
        return cast(list[GroundPoint], found)

    def patch(self, lat: float, lon: float, *, cell_m: float = 30, samples: int = 513) -> Grid:
        """A square with north at the top."""
        samples = whole("samples", samples, 32)
        return Grid(self._native.patch(lat, lon, cell_m, samples), samples)

    def tile(self, tile: str, samples: int) -> Grid:
        """A tile of the cube, such as `pz/12/900/3000`."""
        samples = whole("samples", samples, 32)
        return Grid(self._native.tile(tile, samples), samples)

    def tile_at(self, lat: float, lon: float, zoom: int) -> str:
        return cast(str, self._ask("tile_at", lat=lat, lon=lon, zoom=zoom)["tile"])

    def visible_tiles(
        self,
        lat: float,
        lon: float,
        height_m: float,
        *,
        detail: float | None = None,
        max_zoom: int | None = None,
    ) -> list[Record]:
        """What a camera there needs, nearest first: the `tile` and `coarser` to give to `mesh`."""
        camera = {"lat": lat, "lon": lon, "height_m": height_m}
        tiles = self._ask("visible_tiles", detail=detail, max_zoom=max_zoom, **camera)
        return cast(list[Record], tiles)

    def mesh(self, tile: str, samples: int, *, coarser: int = 0, skirts: bool = False) -> Meshes:
        """A tile in the planet's axes, which meets its neighbours with no cracks."""
        samples, coarser = whole("samples", samples, 32), whole("coarser", coarser, 8)
        return Meshes._of(*self._native.mesh(tile, samples, coarser, skirts))
