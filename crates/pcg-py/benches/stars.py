"""Stars in bulk from the installed wheel, against the same array filled from Rust by stars.rs."""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import IO, Literal, cast

import pcg

TARGET = 1.2
PAIRS = 41
COUNTS = (10_000, 1_000_000)
PRESETS: tuple[Literal["realistic", "classic"], ...] = ("realistic", "classic")


def ratio(
    rust: subprocess.Popen[str], preset: Literal["realistic", "classic"], count: int
) -> float:
    """The two take turns, so that a busy machine slows both alike."""
    ratios = []
    for _ in range(PAIRS):
        print(preset, count, file=rust.stdin, flush=True)
        peer = float(cast(IO[str], rust.stdout).readline())
        world = pcg.World(42, preset=preset, stars=1 << 30)
        start = time.perf_counter()
        stars = world.stars(count)
        ratios.append((time.perf_counter() - start) / peer)
        assert len(stars) == count
        del stars
    return statistics.median(ratios)


def main() -> int:
    line, crate = ["cargo", "bench", "--quiet", "--bench", "stars"], Path(__file__).parents[1]
    pipe, worst = subprocess.PIPE, 0.0
    with subprocess.Popen(line, cwd=crate, stdin=pipe, stdout=pipe, text=True) as rust:
        print("| Stars | Time over Rust's | Target |\n|---|---|---|")
        for preset in PRESETS:
            for count in COUNTS:
                worst = max(worst, measured := ratio(rust, preset, count))
                print(f"| {count:,}, {preset} | {measured:.2f}x | at most {TARGET}x |")
    return worst > TARGET


if __name__ == "__main__":
    sys.exit(main())
