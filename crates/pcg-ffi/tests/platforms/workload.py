"""Runs workload.txt from stdin through the wheel, with bulk results laid out again as in C."""

import json
import re
import struct
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import pcg

# C leaves out the planets of companions.
LISTED_IN_C = re.compile(r"\d+(?:([A-Z])|\.(\d+)(?:\.(\d+))?)")


def open_world(options: dict[str, Any]) -> pcg.World:
    packs = [
        pcg.ShippedPack(pack["shipped"]) if "shipped" in pack else pcg.TextPack(**pack)
        for pack in options.pop("packs", [])
    ]
    return pcg.World(packs=packs, **options)


def stars(rows: NDArray[np.void], origin_ly: Sequence[float]) -> Iterator[bytes]:
    for star in rows:
        numbers = [star[it] for it in ["luminosity_sun", "temperature_k", "radius_sun", "mass_sun"]]
        position = star["position_ly"] - origin_ly
        yield struct.pack("<Q7f4B", star["id"], *position, *numbers, *star["color"], 255)


def positions(rows: NDArray[np.void]) -> Iterator[bytes]:
    for address, position, velocity in rows:
        if found := LISTED_IN_C.fullmatch(address):
            letter, planet, moon = found.groups()
            numbers = [ord(letter or "A") - ord("A"), int(planet or 0), int(moon or 0), 0]
            yield struct.pack("<6d4I", *position, *velocity, *numbers)


def maps(surface: pcg.Surface, width: int) -> Iterator[bytes]:
    drawn = surface.maps(width)
    opaque = np.full_like(drawn["roughness"], 255)
    for channels in [
        [drawn["albedo"], opaque],
        [drawn["height"]],
        [drawn["normal"], opaque],
        [drawn["roughness"]] * 3 + [opaque],
        [drawn["emission"], opaque],
        [drawn["clouds"]],
    ]:
        yield np.dstack(channels).tobytes()  # type: ignore[call-overload]


def answers(lines: Iterator[str]) -> Iterator[bytes]:
    world = pcg.World(0)
    for line in lines:
        step, _, rest = line.rstrip("\n").partition(" ")
        words = rest.split(" ")
        match step:
            case "part":
                yield f"\n== {rest} ==\n".encode()
            case "open":
                world = open_world(json.loads(rest))
            case "call":
                yield world.call_for_bytes(json.loads(rest))
            case "stars":
                yield from stars(world.stars(int(words[1]), first=int(words[0])), [0, 0, 0])
            case "near":
                *centre, count = map(float, words)
                yield from stars(world.stars_near(centre, count=count), centre)
            case "positions":
                yield from positions(world.positions(int(words[0]), float(words[1])))
            case "draw":
                yield from maps(world.surface(**json.loads(rest[rest.index("{") :])), int(words[0]))
            case _ if step not in ("", "#"):
                raise ValueError(f"there is no step `{step}`")


if __name__ == "__main__":
    sys.stdout.buffer.writelines(answers(line.decode() for line in sys.stdin.buffer))
