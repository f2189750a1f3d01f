"""Galaxies, planets, loot and levels from one seed, on demand and the same everywhere.

Start with `World(seed=42)`.
"""

from . import records
from ._native import VERSION
from .errors import (
    BadDataError,
    BadRequestError,
    BudgetSpentError,
    NoLevelError,
    NoRouteError,
    NotFoundError,
    PcgError,
    PcgWarning,
    TooLargeError,
)
from .level import Level
from .packs import ShippedPack, TextPack
from .sky import Sky
from .surface import Surface
from .terrain import Grid, Mesh, Meshes, Scattered, Terrain
from .world import World

__version__ = VERSION
__all__ = [
    "BadDataError",
    "BadRequestError",
    "BudgetSpentError",
    "Grid",
    "Level",
    "Mesh",
    "Meshes",
    "NoLevelError",
    "NoRouteError",
    "NotFoundError",
    "PcgError",
    "PcgWarning",
    "Scattered",
    "ShippedPack",
    "Sky",
    "Surface",
    "Terrain",
    "TextPack",
    "TooLargeError",
    "World",
    "records",
]
