"""Threads, forks, Ctrl+C and the command."""

import multiprocessing
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution
from pathlib import Path

import pytest

import pcg

NEVER = "radius_km < 0 - mass_kg"
# Each would run for hours in one native call, but for the last, which never looks at its token.
LONG_CALLS = [
    f"world.table(['kind'], where='{NEVER}')",
    f"world.call(dict(op='find', query='{NEVER}', budget=10**9))",
    "world.stats(['kind', 'radius_km'], sample=100_000)",
]


@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_ends_a_call_during_which_other_threads_run(call):
    # The signal comes from a Python thread, which can only run if the call has let go of the GIL.
    script = f"""
import os, signal, threading, time, pcg
signal.signal(signal.SIGINT, signal.default_int_handler)
world = pcg.World(1, stars=4e11)
def interrupt():
    while count() <= threads + 1:
        time.sleep(0.001)
    os.kill(os.getpid(), signal.SIGINT)
def count():
    return len(os.listdir('/proc/self/task'))
time.sleep(0.1)
threads = count()
threading.Thread(target=interrupt).start()
try:
    {call}
except KeyboardInterrupt:
    print('interrupted', world.star(1)['id'])
    while {"stats" not in call} and count() > threads:
        time.sleep(0.01)
else:
    print('finished')
"""
    line = [sys.executable, "-c", script]
    done = subprocess.run(line, capture_output=True, timeout=120, check=False)
    assert (done.stdout, done.returncode) == (b"interrupted 1\n", 0), done.stderr


def test_threads_share_a_world(world):
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(lambda first: world.stars(500, first=first), range(1, 4001, 500)))
    assert b"".join(part.tobytes() for part in parts) == world.stars(4000).tobytes()


def test_a_forked_process_is_sent_a_world(world):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        stars = pool.apply_async(pcg.World.stars, (world, 9)).get(timeout=120)
    assert (stars == world.stars(9)).all()


def test_the_wheel_has_the_command(command):
    script, line = Path(sys.executable).with_name("pcg"), ["stars", "--seed=1", "--limit=3"]
    assert subprocess.check_output([script, *line], text=True) == command(*line, records=False)
    assert subprocess.check_output([script, "--version"], text=True) == f"pcg {pcg.__version__}\n"
    assert subprocess.run([script, "show", "1.99", "--seed=1"], check=False).returncode == 1


def test_ctrl_c_ends_the_command():
    # A shell starts its background jobs with the signal ignored.
    python = ["env", "--default-signal=INT", sys.executable]
    line = [*python, "-m", "pcg", "stars", "--seed=1", "--stars=4e11"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=120) == -signal.SIGINT


def test_one_wheel_serves_every_later_python():
    wheel = distribution("pcg")
    assert "Tag: cp311-abi3-" in wheel.read_text("WHEEL")
    assert {"py.typed", "_native.pyi"} <= {path.name for path in wheel.files}


def test_the_guide_runs(tmp_path):
    guide = (Path(__file__).parents[3] / "docs/python.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-c", "".join(blocks)], cwd=tmp_path, check=True)
