"""Walks every public operation through each language, group, size and kind of input.

It times one thread by its CPU time, counts the GPU's work under ptxsim, and checks every result.
Python takes the warpmsm that it imports, and the others take the one under --prefix.
"""

import argparse
import math
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import report
import warpmsm
from operations import OPERATIONS
from report import Cell
from runners import PROGRAMS, Runner, Simulated, build, use_library
from workload import KINDS, Workload

DEFAULTS = "validate=subgroup precompute=1 coset=1 order=natural"


class Walk:
    def __init__(self, runners: list[Runner], operations: list[str], patience: float) -> None:
        self.runners, self.operations, self.patience = runners, operations, patience
        # An item's seconds at the last size, by runner, operation, group and kind.
        self.paces: dict[tuple[str, ...], float] = {}

    def visit(self, group: str, log: int, kinds: list[str]) -> Iterator[tuple[Cell, float]]:
        """Cells that are compared run close together, so that they meet the same noise."""
        workloads = [Workload(group, 2**log, kind) for kind in kinds]
        for name in self.operations:
            operation = OPERATIONS[name]
            for w in workloads:
                if log in operation.logs and w.kind in operation.kinds and operation.exists(w):
                    for column, figure in self.measure(name, w):
                        yield Cell(name, group, w.kind, column, log), figure / w.size

    def measure(self, name: str, w: Workload) -> Iterator[tuple[str, float]]:
        operation, job = OPERATIONS[name], None
        request = f"call={operation.call} group={w.group} size={w.size} {DEFAULTS}"
        for runner in self.runners:
            key = runner.name, name, w.group, w.kind
            # An item's cost seldom falls below a quarter from one size to the next.
            if self.paces.get(key, 0) * w.size / 4 > self.patience:
                continue
            job = job or operation.job(w)
            measured = runner.measure(f"{request} {operation.options}", job, self.patience)
            self.paces[key] = measured.seconds / w.size if measured else math.inf
            yield from measured.figures.items() if measured else ()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, default=Path("build/prefix"))
    parser.add_argument("--simulator", type=Path, help="the ptxsim program, for the runner gpu")
    for name, choices in (
        ("--runners", list(PROGRAMS)),
        ("--groups", warpmsm.groups()),
        ("--operations", list(OPERATIONS)),
        ("--kinds", list(KINDS)),
    ):
        listed = f"of {', '.join(choices)}; by default all"
        parser.add_argument(
            name, nargs="+", choices=choices, default=choices, metavar="X", help=listed
        )
    parser.add_argument(
        "--logs", nargs="+", type=int, default=range(0, 21, 2), help="log2 of each size"
    )
    parser.add_argument(
        "--patience", type=float, default=1, help="leave out calls of well over this many seconds"
    )
    parser.add_argument("--save", type=Path, help="a JSON file, for report.py")
    arguments = parser.parse_args()
    if arguments.runners == ["gpu"] and not arguments.simulator:
        parser.error("the runner gpu needs --simulator")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    use_library(arguments.prefix.resolve())
    commands = {name: build(name) for name in {PROGRAMS[name] for name in arguments.runners}}
    cells: report.Cells = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder, names = Path(scratch), [name for name in arguments.runners if name != "gpu"]
        runners = [Runner(name, commands[PROGRAMS[name]], folder) for name in names]
        if "gpu" in arguments.runners and arguments.simulator:
            runners.append(Simulated(arguments.simulator.resolve(), commands["cpp"], folder))
        walk = Walk(runners, arguments.operations, arguments.patience)
        for group in arguments.groups:
            for log in sorted(arguments.logs):
                print(f"{group}, 2^{log}", file=sys.stderr)
                cells.update(walk.visit(group, log, arguments.kinds))
                if arguments.save:
                    report.save(cells, arguments.save)
        for runner in runners:
            runner.stop()
    report.print_worst(cells)
    report.print_costs(cells)


if __name__ == "__main__":
    main()
