"""The driver on a real cluster of two worker processes, and the readers of what it writes."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

import dask.dataframe
import duckdb
import pyarrow.parquet

PCG = os.environ["PCG"]
DRIVER = str(Path(__file__).with_name("pcg_shards.py"))
LOOPBACK = "from distributed.comm import inproc; inproc.global_manager._ip = '127.0.0.1'\n"
# Every process of a test loads this, and exits rather than use a socket off loopback.
GUARD = """import os, sys
def guard(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] != "127.0.0.1":
        print("refused", event, arguments[1], file=sys.stderr, flush=True)
        os._exit(99)
sys.addaudithook(guard)
"""
# Stands in for pcg. It notes each shard, and holds shard 3 for as long as `hold` exists.
WRAPPER = """#!/bin/sh
for word; do case $word in --shard=*) shard=${{word#*=}} ;; esac; done
[ -z "$shard" ] || echo "$shard $PPID $$" >>{folder}/started
while [ "$shard" = 3/8 ] && [ -e {folder}/hold ]; do sleep 0.05; done
exec {python} -P -m pcg "$@"
"""
FIND = ["find", "star.mass_sun > 1 || in_habitable_zone", "--seed", "42", "--stars", "2000"]


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.05)


def select(query: str) -> list[tuple[object, ...]]:
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        return database.sql(query).fetchall()


class Shards(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "sitecustomize.py").write_text(GUARD)

    def start(self, *line: str) -> subprocess.Popen[str]:
        env = os.environ | {"PYTHONPATH": str(self.folder), "TMPDIR": str(self.folder)}
        # No pcg program is within reach, unless a test names it.
        env["PATH"] = os.defpath
        process = subprocess.Popen(
            [sys.executable, *line], cwd=self.folder, env=env, stderr=subprocess.PIPE, text=True
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def finish(self, process: subprocess.Popen[str], code: int = 0) -> str:
        said = process.communicate(timeout=120)[1]
        self.assertEqual(process.returncode, code, said)
        return said

    def pcg(self, *line: str) -> bytes:
        return subprocess.check_output([PCG, *line], cwd=self.folder)

    def start_cluster(self) -> tuple[str, dict[int, subprocess.Popen[str]]]:
        def launch(role: str, *line: str) -> subprocess.Popen[str]:
            code = f"{LOOPBACK}from distributed.cli.dask_{role} import main; main()"
            local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
            return self.start("-c", code, *local, "--scheduler-file=scheduler.json", *line)

        launch("scheduler", "--port=0")
        path = self.folder / "scheduler.json"
        wait_until(lambda: path.exists() and path.read_text().endswith("}"))
        workers = [
            launch("worker", "--no-nanny", "--nthreads=1", "--local-directory=.") for _ in "ab"
        ]
        wait_until(lambda: len(list(self.folder.glob("dask-scratch-space/worker-*/"))) == 2)
        return json.loads(path.read_text())["address"], {worker.pid: worker for worker in workers}

    def started(self, shard: int) -> list[tuple[int, int]]:
        """The worker's process and the shard's own, for each time that it was begun."""
        lines = map(str.split, (self.folder / "started").read_text().splitlines())
        return [(int(worker), int(own)) for name, worker, own in lines if name == f"{shard}/8"]

    def test_losses_and_a_resume_give_the_result_of_one_process(self) -> None:
        address, workers = self.start_cluster()
        out, wrapper, pack = (self.folder / name for name in ["out", "pcg", "my packs/carbon.toml"])
        wrapper.write_text(WRAPPER.format(folder=self.folder, python=sys.executable))
        wrapper.chmod(0o755)
        pack.parent.mkdir()
        pack.write_text("star.carbon = { weight = 5, mass_sun = [1, 3] }")
        for name in ["hold", "started"]:
            (self.folder / name).touch()
        command = [*FIND, "--data", "my packs"]
        line = [DRIVER, "--out=out", "--shards=8", f"--scheduler={address}", f"--pcg={wrapper}"]

        driver = self.start(*line, *command)
        wait_until(lambda: self.started(3))
        worker, own = self.started(3)[0]
        workers[worker].kill()
        os.kill(own, signal.SIGKILL)
        # The other worker takes the shard over. This time only pcg is lost.
        wait_until(lambda: len(self.started(3)) == 2)
        self.assertNotEqual(self.started(3)[1][0], worker)
        os.kill(self.started(3)[1][1], signal.SIGKILL)
        wait_until(lambda: len(self.started(3)) == 3 and any(out.glob("part-*")))
        driver.kill()
        driver.wait()
        (self.folder / "hold").unlink()

        finished = [int(path.stem.removeprefix("part-")) for path in out.glob("part-*")]
        before = [self.started(shard) for shard in finished]
        self.assertIn(f"{len(finished)} of 8 parts are", self.finish(self.start(*line, *command)))
        self.assertEqual([self.started(shard) for shard in finished], before)
        self.pcg(*command, "--out", "whole.parquet")
        whole = select(f"from '{self.folder}/whole.parquet'")
        self.assertGreater(len(whole), 100)
        self.assertEqual(select(f"from '{out}/part-*.parquet'"), whole)

        pack.write_text("star.carbon = { weight = 6, mass_sun = [1, 3] }")
        self.assertIn("another command, pack", self.finish(self.start(*line, *command), 2))

    def test_the_local_cluster_joins_up_and_passes_on_mistakes(self) -> None:
        line = [DRIVER, "--out=out", "--shards=3", "--format=csv"]
        said = self.finish(self.start(*line, "find", "radus_km > 1", "--seed=1"), 2)
        self.assertIn("did you mean `radius_km`", said)
        self.finish(self.start(*line, *FIND))
        parts = [path.read_bytes() for path in sorted(self.folder.glob("out/part-*"))]
        self.assertEqual(b"".join(parts), self.pcg(*FIND, "--format=csv"))

    def test_the_folder_is_one_dataset_and_an_old_one_is_resumed(self) -> None:
        # Some of the parts are empty.
        command = ["find", "star.id < 700 && in_habitable_zone", *FIND[2:]]
        line, out = [DRIVER, "--out=out", "--shards=4"], self.folder / "out"
        self.finish(self.start(*line, *command))
        (out / "_job.json").rename(out / "job.json")
        (out / "part-00001.parquet").unlink()
        with self.assertRaisesRegex(pyarrow.ArrowInvalid, "job.json"):
            pyarrow.parquet.read_table(out)

        self.assertIn("another command", self.finish(self.start(*line, *FIND), 2))
        said = self.finish(self.start(*line, f"--pcg={PCG}", *command))
        self.assertIn("3 of 4 parts are already there", said)
        self.assertEqual([path.name for path in out.glob("*.json")], ["_job.json"])
        self.pcg(*command, "--out", "whole.parquet")
        whole = pyarrow.parquet.read_table(self.folder / "whole.parquet")
        self.assertGreater(len(whole), 100)
        self.assertEqual(pyarrow.parquet.read_table(out).to_pylist(), whole.to_pylist())
        frame = dask.dataframe.read_parquet(out).compute(scheduler="sync")
        self.assertEqual(list(frame["address"]), whole["address"].to_pylist())

    def test_duckdb_reads_the_values_of_json_with_their_types(self) -> None:
        # The stars fill more than one row group.
        for line in [["stars", "--seed=1", "--stars=70000"], FIND]:
            self.pcg(*line, "--out", "table.parquet")
            records = [json.loads(row) for row in self.pcg(*line, "--format=jsonl").splitlines()]
            table = f"'{self.folder}/table.parquet'"
            names = [str(column[0]) for column in select(f"describe from {table}")]
            shared = [
                name for name in names if isinstance(records[0].get(name), (str, float, int, dict))
            ]
            self.assertGreater(len(shared), 12)
            rows = select(f"select {', '.join(shared)} from {table}")
            self.assertEqual(len(rows), len(records))
            for row, record in zip(rows, records, strict=True):
                expected = [record[name] for name in shared]
                self.assertEqual([(v, type(v)) for v in row], [(v, type(v)) for v in expected])


if __name__ == "__main__":
    unittest.main()
