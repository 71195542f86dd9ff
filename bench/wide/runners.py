"""Builds the runners, and measures a cell with them.

A runner is a program that works in a folder of its own, which holds the files of a `Job`. It
answers each line that it reads:

    call=msm group=bn254_g1 ...   It prepares the call, and says "ready", or else "absent".
    A count                       It makes the call that often, and gives its seconds of CPU time.
    0                             It writes the last result to the file "result", and says "done".
"""

import json
import math
import os
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE
from typing import NamedTuple

from operations import Job
from workload import Formats, encode

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build" / "wide"
# Each peer is a mode of the runner that already links it.
PROGRAMS = {
    "cpp": "cpp",
    "python": "python",
    "rust": "rust",
    "go": "go",
    "arkworks": "rust",
    "gnark": "go",
    "gpu": "cpp",
}
FORMATS = {
    "cpp": Formats("raw", "arkworks_compressed"),
    "python": Formats("raw", "arkworks_compressed"),
    "rust": Formats("montgomery", "arkworks_compressed"),
    "go": Formats("montgomery", "gnark_compressed"),
}
TICK, SHORTEST_ROUND = 1e-6, 1e-3  # In seconds.
ROUNDS = 3


def use_library(prefix: Path) -> None:
    """Points the compilers, and the programs that they make, at that installation."""
    library = next(prefix.glob("lib*/pkgconfig")).parent
    os.environ["PKG_CONFIG_PATH"] = str(library / "pkgconfig")
    for name in ("LD_LIBRARY_PATH", "LIBRARY_PATH"):
        folders = [str(library), str(library / "warpmsm"), os.environ.get(name)]
        os.environ[name] = ":".join(filter(None, folders))
    os.environ["CPATH"] = str(prefix / "include")
    # A runner works in a folder of its own, from which a relative path would lead nowhere.
    packages = filter(None, os.environ.get("PYTHONPATH", "").split(":"))
    os.environ["PYTHONPATH"] = ":".join(map(os.path.abspath, packages))


def build(program: str) -> list[str]:
    """Gives the command that starts it."""
    if program == "python":
        return [sys.executable, str(HERE / "runner.py")]
    BUILD.mkdir(parents=True, exist_ok=True)
    target = Path(os.environ.get("CARGO_TARGET_DIR", BUILD / "cargo")).resolve()
    output = str(target / "release" / "wide" if program == "rust" else BUILD / program)
    compiler = os.environ.get("CXX", "c++")
    command = {
        "cpp": [compiler, "-std=c++20", "-O2", "runner.cpp", "-lwarpmsm", "-ldl", "-o", output],
        "rust": ["cargo", "build", "--quiet", "--release", "--locked", f"--target-dir={target}"],
        "go": ["go", "build", "-o", output],
    }[program]
    subprocess.run(command, cwd=HERE if program == "cpp" else HERE / program, check=True)
    return [output]


class Measured(NamedTuple):
    seconds: float
    figures: dict[str, float]  # Those of one call, by the name of their column.


class Runner:
    def __init__(self, name: str, command: list[str], folder: Path) -> None:
        self.name, self.command, self.folder = name, command, folder / name
        self.formats = FORMATS[PROGRAMS[name]]
        self.process: subprocess.Popen[str] | None = None
        self.folder.mkdir()

    def measure(self, request: str, job: Job, patience: float) -> Measured | None:
        """Gives the best of a few rounds, or None if the runner has no such call."""
        if not self.prepare(f"{request} device=cpu", job):
            return None
        best = spent = max(float(self.ask("1")), TICK)
        for _ in range(ROUNDS):
            if spent < patience:
                count = math.ceil(SHORTEST_ROUND / best)
                seconds = max(float(self.ask(str(count))), TICK)
                best, spent = min(best, seconds / count), spent + seconds
        self.check(request, job)
        return Measured(best, {self.name: best})

    def prepare(self, request: str, job: Job) -> bool:
        for name, data in zip(job._fields[1:], job[1:], strict=True):
            (self.folder / name).write_bytes(encode(data, self.formats))
        return self.ask(f"{request} runner={self.name}") == "ready"

    def check(self, request: str, job: Job) -> None:
        self.ask("0")
        if (self.folder / "result").read_bytes() != encode(job.expected, self.formats):
            sys.exit(f"{self.name} gave a wrong result for {request}")

    def ask(self, line: str) -> str:
        errors = self.folder / "errors"
        if not self.process:
            with errors.open("w") as log:
                self.process = subprocess.Popen(
                    self.command, stdin=PIPE, stdout=PIPE, stderr=log, cwd=self.folder, text=True
                )
        assert self.process.stdin
        assert self.process.stdout
        print(line, file=self.process.stdin, flush=True)
        answer: str = self.process.stdout.readline().strip()
        return answer or sys.exit(f"{self.name} failed at {line!r}:\n{errors.read_text()}")

    def stop(self) -> None:
        if self.process:
            self.process.communicate()
        self.process = None


class Simulated(Runner):
    """The C++ runner under ptxsim, which writes its counts when the process ends."""

    def __init__(self, simulator: Path, command: list[str], folder: Path) -> None:
        untuned = ["env", "WARPMSM_TUNING=absent"]
        super().__init__("gpu", [*untuned, str(simulator), "--profile=profile", *command], folder)

    def measure(self, request: str, job: Job, patience: float) -> Measured | None:
        if not self.prepare(f"{request} device=cuda", job):
            return None
        seconds, profile = float(self.ask("1")), self.folder / "profile"
        self.check(request, job)
        profile.unlink(missing_ok=True)
        self.stop()
        if not profile.exists():  # The call launched nothing.
            return Measured(seconds, {})
        total = json.loads(profile.read_text())["total"]
        figures = {"slots": total["wide_multiply_slots"], "launches": total["launches"]}
        return Measured(seconds, figures | {"estimate": total["estimated_h100_ms"] / 1e3})
