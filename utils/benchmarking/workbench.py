"""Runs reshape-measure and reshape-check for the sections."""

import json
import os
import platform
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .report import Samples

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MLIR_RESHAPE_BUILD_DIR", ROOT / "build"))


class BenchmarkError(Exception):
    """A tool failed, or a program gave other results than its source."""


class TooSlowError(BenchmarkError):
    """A tool passed its time limit."""


@dataclass
class Runs:
    """The reports of one command. There are none if it passed its time limit."""

    reports: list[dict[str, float]] = field(default_factory=list)

    def samples(self, key: str = "cpu_seconds") -> Samples:
        return Samples([report[key] for report in self.reports])


@dataclass
class Job:
    """A pipeline to time on a payload, which may hold copies of one function."""

    payload: Path
    pipeline: str
    threaded: bool = False
    limit_seconds: float | None = None
    holds_copies: bool = False


@dataclass
class Workbench:
    scratch: Path
    quick: bool
    row_filter: str
    verbose: bool
    models: list[Path] = field(default_factory=list)
    timed: list[Job] = field(default_factory=list)

    @property
    def blocks(self) -> list[Path]:
        """The exports of jax_blocks.py."""
        paths = sorted(Path(__file__).with_name("blocks").glob("*.mlir"))
        wanted = [path for path in paths if self.wants(path.stem)]
        return [min(wanted, key=os.path.getsize)] if self.quick and wanted else wanted

    def wants(self, row: str) -> bool:
        return self.row_filter in row

    def progress(self, text: str) -> None:
        if sys.stderr.isatty() and not self.verbose:
            print(f"\r\033[K{text}", end="", file=sys.stderr, flush=True)
        elif text:
            print(text, file=sys.stderr, flush=True)

    def path(self, name: str) -> Path:
        return self.scratch / (re.sub(r"\W+", "-", name) + ".mlir")

    def write(self, name: str, text: str) -> Path:
        self.path(name).write_text(text)
        return self.path(name)

    def run(
        self, name: str, *flags: str | Path, limit: float | None = None
    ) -> subprocess.CompletedProcess[str]:
        command = [str(BUILD / "bin" / name), *map(str, flags)]
        if self.verbose:
            print(shlex.join(command), file=sys.stderr)
        try:
            return subprocess.run(
                command, capture_output=True, text=True, errors="replace", timeout=limit
            )
        except subprocess.TimeoutExpired as error:
            raise TooSlowError(str(error)) from error

    def tool(self, name: str, *flags: str | Path, limit: float | None = None) -> str:
        done = self.run(name, *flags, limit=limit)
        if done.returncode != 0:
            raise BenchmarkError(
                f"{shlex.join(done.args)} exited with {done.returncode}\n"
                + (done.stdout + done.stderr)[:2000]
            )
        return done.stdout

    def passes(self, job: Job, *flags: str | Path) -> Any:
        if job.threaded:
            flags += ("--threaded",)
        flags += (f"--pipeline={job.pipeline}", "--", job.payload)
        report = self.tool("reshape-measure", *flags, limit=job.limit_seconds)
        return json.loads(report)

    def census(self, job: Job) -> dict[str, int]:
        return dict(self.passes(job, "--census")["census"])

    def transform(self, job: Job, name: str) -> Path:
        self.passes(job, "-o", self.path(name))
        return self.path(name)

    def check(self, before: Path, after: Path) -> None:
        self.tool("reshape-check", before, after)

    def interleave(self, jobs: Mapping[str, Job], rounds: int) -> dict[str, Runs]:
        """Takes the jobs in turn, so that a busy spell slows them all."""
        runs = {name: Runs() for name in jobs}
        too_slow = set()
        for _ in range(min(rounds, 2) if self.quick else rounds):
            for name, job in jobs.items():
                try:
                    if name not in too_slow:
                        runs[name].reports.append(self.passes(job))
                except TooSlowError:
                    too_slow.add(name)
        self.timed += [job for name, job in jobs.items() if runs[name].reports]
        return runs


def read_shapes(model: Path) -> str:
    """The sizes that a dynamic model is to run with, if it gives any."""
    line = re.search(r"^\s*// shapes:(.*)", model.read_text(errors="replace"), re.M)
    return line[1].strip() if line else ""


@contextmanager
def on_cores(count: int) -> Iterator[int]:
    """Confines this thread, and those that it starts. Gives the cores it got."""
    all_cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(all_cores)[-count:])
    try:
        yield min(count, len(all_cores))
    finally:
        os.sched_setaffinity(0, all_cores)


def read_llvm_version() -> str:
    version = subprocess.run(
        [BUILD / "bin" / "reshape-measure", "--version"], capture_output=True, text=True
    )
    release = re.search(r"LLVM version (\S+)", version.stdout)
    return release[1] if release else "of unknown version"


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{model[1] if model else platform.machine()}, "
        f"{len(os.sched_getaffinity(0))} cores, "
        f"MLIR {read_llvm_version()}, "
        f"load {os.getloadavg()[0]:.1f} at the start"
    )
