import json
import os
import subprocess

import pytest


@pytest.fixture
def command(tmp_path):
    """Runs the pcg program, which the wheel must agree with, and gives its JSON lines."""

    def run(*words, records=True):
        line = [os.environ["PCG"], *map(str, words), *(["--format=jsonl"] if records else [])]
        output = subprocess.check_output(line, cwd=tmp_path, text=True)
        return [json.loads(row) for row in output.splitlines()] if records else output

    return run


@pytest.fixture(scope="session")
def world():
    # Blender's tests share this file, and have no pcg until they install the add-on.
    import pcg

    return pcg.World(seed=42)


@pytest.fixture(scope="session")
def frontier():
    import pcg

    return pcg.World(42, stars=400, packs=[pcg.ShippedPack("frontier")])
