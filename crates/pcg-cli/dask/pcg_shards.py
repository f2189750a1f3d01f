"""Runs `pcg stars`, `systems` or `find` in shards on a Dask cluster, and gathers the parts.

Workers need only Dask and the pcg wheel. Run the same line again to resume.
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from distributed import Client, Future, KilledWorker, LocalCluster, as_completed
from distributed.comm import inproc

EXAMPLE = "example: pcg_shards.py --out rich --shards 64 find 'composition.Au > 0' --seed 42"
MAX_SHARDS = 100_000
ATTEMPTS = 3
PACK_SUFFIXES = (".toml", ".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
# Arrow and Dask pass over a name that starts with `_` when they read a folder as one dataset.
RECORD = "_job.json"
OLD_RECORD = "job.json"


class JobError(Exception):
    """A failure that another attempt would only repeat."""


@dataclass(frozen=True)
class Job:
    """All that a worker needs. `files` holds the world and packs that `arguments` name."""

    program: str | None
    arguments: list[str]
    files: dict[str, bytes]
    shards: int
    format: str

    def launcher(self) -> list[str]:
        """The wheel runs in a process of its own, so a shard that dies does not take its worker."""
        if self.program:
            return [self.program]
        # A mere folder named pcg has no origin.
        if (wheel := find_spec("pcg")) and wheel.origin:
            return [sys.executable, "-P", "-m", "pcg"]
        # Clusters that were set up before there was a wheel have the program instead.
        if shutil.which("pcg"):
            return ["pcg"]
        raise JobError("a worker has no pcg; install the wheel of crates/pcg-py there")

    def call(self, *arguments: str) -> bytes:
        """Gives pcg's output, trying again if a signal ends it."""
        with tempfile.TemporaryDirectory(prefix="pcg-") as folder:
            for name, content in self.files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(content)
            for _ in range(ATTEMPTS):
                line = [*self.launcher(), *arguments]
                done = subprocess.run(line, cwd=folder, capture_output=True, check=False)
                if done.returncode == 0:
                    return done.stdout
                if done.returncode in (1, 2):
                    break
        said = done.stderr.decode(errors="replace").strip().removeprefix("error: ")
        raise JobError(said or f"pcg ended with status {done.returncode}")

    def version(self) -> str:
        return self.call("--version").decode().strip()

    def shard(self, index: int, version: str) -> bytes:
        if (own := self.version()) != version:
            raise JobError(f"one worker has {own} and another {version}")
        part = [f"--shard={index}/{self.shards}", f"--format={self.format}"]
        return self.call(*self.arguments, *part)


def pack_files(command: Sequence[str]) -> tuple[list[str], dict[str, bytes]]:
    """Reads what --world and --data name, and points the command at the worker's copies."""
    arguments: list[str] = []
    files: dict[str, bytes] = {}
    for word in command:
        arguments += word.split("=", 1) if word.startswith("--") else [word]
        if arguments[-2:-1] in (["--world"], ["--data"]):
            source = Path(os.path.abspath(arguments[-1]))
            copy = Path(str(len(arguments)), source.name)
            inside = [path for path in source.rglob("*") if path.suffix.lower() in PACK_SUFFIXES]
            for path in sorted(inside) if source.is_dir() else [source]:
                files[(copy / path.relative_to(source)).as_posix()] = path.read_bytes()
            arguments[-1] = copy.as_posix()
    if taken := {"--out", "--format", "--shard"}.intersection(arguments):
        raise JobError(f"{min(taken)} is the driver's option; put it before the command")
    # Dask gives each shard one thread.
    return arguments + ([] if "--threads" in arguments else ["--threads", "1"]), files


def write_whole(path: Path, content: bytes) -> None:
    """A file has its name only once it is complete, so a part that exists is finished."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def claim(out: Path, job: Job, version: str) -> None:
    """Refuses to mix this job's parts with another's."""
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in job.files.items()}
    record = {"pcg": version, "arguments": job.arguments, "files": hashes, "shards": job.shards}
    text = json.dumps(record | {"format": job.format}, indent=1).encode()
    path, old = out / RECORD, out / OLD_RECORD
    known = next((it.read_bytes() for it in (path, old) if it.exists()), None)
    if any(out.glob("part-*")) and known != text:
        raise JobError(f"{out} holds parts of another command, pack or version; choose another")
    out.mkdir(parents=True, exist_ok=True)
    write_whole(path, text)
    # A file of that name which this driver did not write is the user's.
    if old.exists() and old.read_bytes().startswith(b'{\n "pcg": '):
        old.unlink()


def run(client: Client, job: Job, out: Path) -> None:
    """Writes each part that `out` lacks. Dask gives a lost worker's shards to another."""
    version: str = client.submit(job.version, pure=False).result()
    claim(out, job, version)
    paths = [out / f"part-{index:05}.{job.format}" for index in range(job.shards)]
    missing = [index for index, path in enumerate(paths) if not path.exists()]
    done = job.shards - len(missing)
    print(f"{done} of {job.shards} parts are already there", file=sys.stderr)

    waiting = iter(missing)
    running: dict[Future[bytes], int] = {}
    finished = as_completed(loop=client.loop)
    for count in range(done + 1, job.shards + 1):
        # Few at a time, so that results cannot pile up on the workers.
        room = 2 * max(1, sum(client.nthreads().values())) - len(running)
        for index in islice(waiting, max(0, room)):
            future = client.submit(job.shard, index, version, pure=False)
            running[future] = index
            finished.add(future)
        future = next(finished)
        path = paths[running.pop(future)]
        write_whole(path, future.result())
        print(f"{count} of {job.shards}: {path.name}", file=sys.stderr)


def local_cluster() -> LocalCluster:
    """One thread a core is enough, as pcg does the work. It listens only on loopback."""
    return LocalCluster(
        n_workers=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=50,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog=EXAMPLE)
    parser.add_argument("--out", type=Path, required=True, help="the folder for the parts")
    parser.add_argument("--shards", type=int, default=64, help="how many parts (default: 64)")
    parser.add_argument("--format", choices=["parquet", "jsonl", "csv"], default="parquet")
    parser.add_argument("--scheduler", help="a cluster's address (default: start a local one)")
    parser.add_argument("--pcg", help="a program on the workers, to run in place of the wheel")
    parser.add_argument("command", choices=["stars", "systems", "find"])
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed to pcg")
    options = parser.parse_args()
    if not 1 <= options.shards <= MAX_SHARDS:
        parser.error(f"--shards must be from 1 to {MAX_SHARDS}")
    is_relative = os.path.dirname(options.pcg or "") and not options.scheduler
    program = os.path.abspath(options.pcg) if is_relative else options.pcg
    # Dask would otherwise learn its own address by opening a socket towards a public one.
    inproc.global_manager._ip = "127.0.0.1"
    try:
        arguments, files = pack_files([options.command, *options.arguments])
        with ExitStack() as stack:
            cluster = options.scheduler or stack.enter_context(local_cluster())
            job = Job(program, arguments, files, options.shards, options.format)
            run(stack.enter_context(Client(cluster)), job, options.out)
    except (JobError, KilledWorker, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("stopped; run the same line to resume", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
