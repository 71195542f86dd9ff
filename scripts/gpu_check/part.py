"""Runs the steps of one part against a deadline, and keeps its file of results up to date."""

import datetime
import json
import math
import os
import re
import shlex
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from gpu_check.pack import PACK, ROOT

LAUNCHER = shlex.split(os.environ.get("WARPMSM_LAUNCHER", ""))


class Part:
    def __init__(self, name: str, folder: Path, source: dict[str, str], deadline: float) -> None:
        query = "nvidia-smi --query-gpu=name,driver_version,clocks.max.sm,power.limit --format=csv"
        listing = [] if LAUNCHER else subprocess.getoutput(query).splitlines()
        card = listing[1].split(",")[0] if len(listing) > 1 else "no card"
        self.path = folder / f"{re.sub('[^a-z0-9]+', '-', card.lower())}.{name}.json"
        self._finished_path = self.path
        if self.path.exists():  # An earlier run's file stays until this one has run to its end.
            self.path = self.path.with_suffix(".unfinished.json")
        self.was_cut_short = False
        self.steps: dict[str, str] = {}
        self.report: dict[str, Any] = {
            "card": card,
            "date": datetime.date.today().isoformat(),
            "source": source,
            "nvidia_smi": listing,
            "steps": self.steps,
            "measured": {},
        }
        self._deadline = deadline
        self._scratch = tempfile.TemporaryDirectory()
        self.scratch = Path(self._scratch.name)

    def __enter__(self) -> "Part":
        return self

    def __exit__(self, exception_type: object, *_: object) -> None:
        self.save()
        if exception_type is None and not self.was_cut_short:
            self.path = self.path.replace(self._finished_path)
        self._scratch.cleanup()

    def save(self) -> None:
        draft = self.path.with_suffix(".part")
        draft.write_text(json.dumps(self.report, indent=1) + "\n")
        draft.replace(self.path)

    def run(
        self,
        step: str,
        *command: str | Path,
        limit: float,
        captures: bool = False,
        **variables: str,
    ) -> str:
        """Returns the command's output if it `captures` it. No user's tuning is in force."""
        # A step's limit is for a GPU. A rehearsal is slower, and may share its cores.
        seconds = min(math.inf if LAUNCHER else limit, self._deadline - time.monotonic())
        if seconds <= 0:
            self.steps[step] = "not run: time ran out"
            self.was_cut_short = True
            return ""
        print(f"== {step}", flush=True)
        libraries = os.pathsep.join(filter(None, [str(PACK), os.environ.get("LD_LIBRARY_PATH")]))
        usual = {"LD_LIBRARY_PATH": libraries, "WARPMSM_TUNING": str(self.scratch / "tuning.txt")}
        self.steps[step] = "failed: interrupted"
        self.save()
        # timeout(1) stops the command's children too, which would otherwise spoil later timings.
        process = subprocess.run(
            ["timeout", "--kill-after=2", f"{seconds:f}", *LAUNCHER, *command],
            cwd=ROOT,
            env=os.environ | usual | variables,
            stdout=subprocess.PIPE if captures else None,
            text=True,
            check=False,
        )
        outcomes = {0: "passed", 124: "failed: out of time"}
        self.steps[step] = outcomes.get(
            process.returncode, f"failed with status {process.returncode}"
        )
        self.was_cut_short |= time.monotonic() >= self._deadline
        self.save()
        print(process.stdout or "", end="", flush=True)
        return process.stdout or ""
