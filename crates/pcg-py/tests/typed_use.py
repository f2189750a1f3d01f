"""For mypy alone: what a user's type checker must infer, and what it must refuse."""

from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import pcg

world = pcg.World(seed=42)
assert_type(world.system(42)["planets"][0]["moons"][0]["radius_km"], float)
assert_type(next(world.find("gaseous"))["air"], str | None)
assert_type(world.roll("space-loot")["rolls"][0]["drops"][0]["item"], str)
assert_type(world.surface("42.3").maps(64)["height"], NDArray[np.float32])
world.star(42)["mass_kg"]  # type: ignore[typeddict-item]
world.level("mine", dificulty=0.5)  # type: ignore[call-arg]
