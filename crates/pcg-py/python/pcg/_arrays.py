"""The layouts of the rows that the native half writes."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Rows: TypeAlias = NDArray[np.void]


def _floats(*names: str) -> list[tuple[str, str]]:
    return [(name, "<f8") for name in names]


STAR = np.dtype(
    [
        ("id", "<i8"),
        ("position_ly", "<f8", 3),
        *_floats("mass_sun", "radius_sun", "temperature_k", "luminosity_sun"),
        ("color", "u1", 3),
    ],
    align=True,
)
MOTION = np.dtype([("position_au", "<f8", 3), ("velocity_km_s", "<f8", 3)])
SKY_STAR = np.dtype(
    [
        ("id", "<i8"),
        ("direction", "<f8", 3),
        *_floats("magnitude", "extinction_mag", "distance_ly"),
        ("color", "<f8", 3),
    ]
)
OBJECT = np.dtype(
    [
        ("id", "<u8"),
        *_floats("lat", "lon", "height_m", "size_m", "heading_deg"),
        ("position_m", "<f8", 3),
        ("local_m", "<f8", 3),
    ]
)


def with_texts(rows: Rows, **texts: Sequence[str]) -> Rows:
    """The rows, with columns of text before their own."""
    columns = {name: np.array(column, dtype=str) for name, column in texts.items()}
    columns |= {name: rows[name] for name in rows.dtype.names or ()}
    layout = [(name, column.dtype, column.shape[1:]) for name, column in columns.items()]
    joined: Rows = np.empty(len(rows), layout)
    for name, column in columns.items():
        joined[name] = column
    return joined
