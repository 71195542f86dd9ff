"""Prints the worst of the cells that walk.py saved, and then the cost of an item in each.

Times are measured, slots and launches are counted, and `estimate` is ptxsim's time for an H100.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from operations import OPERATIONS

FAR = 1.5  # A cell is flagged at this many times its yardstick.
# What any call may add, or the fixed costs of tiny ones would fill the list.
SLACK_SECONDS, SLACK_COUNTS = 1e-5, {"slots": 2e4, "launches": 1}
WORST = 40
PEERS = ("arkworks", "gnark")
BINDINGS = ("python", "rust", "go")
COUNTS = ("slots", "launches")
# Each of these has fields as wide as another group's.
GROUP_TWINS = {
    **dict.fromkeys(("bn254_g1", "grumpkin", "vesta", "secp256k1", "jubjub", "ed25519"), "pallas"),
    "bls12_377_g1": "bls12_381_g1",
    "bls12_377_g2": "bls12_381_g2",
    "bw6_761_g2": "bw6_761_g1",
}


class Cell(NamedTuple):
    operation: str
    group: str
    kind: str
    column: str  # A runner, or one of the GPU's figures.
    log: int

    def __str__(self) -> str:
        return f"{self.operation} {self.group} {self.kind} {self.column} 2^{self.log}"


Cells = dict[Cell, float]  # The cost of an item.


class Flag(NamedTuple):
    ratio: float
    cell: Cell
    reason: str
    yardstick: Cell


def save(cells: Cells, path: Path) -> None:
    rows = (json.dumps(cell._asdict() | {"cost": cost}) for cell, cost in cells.items())
    path.write_text("[\n" + ",\n".join(rows) + "\n]\n")


def load(paths: Iterable[Path]) -> Cells:
    """A cell that was measured more than once keeps its best."""
    cells: Cells = {}
    for path in paths:
        for row in json.loads(path.read_text()):
            cost, cell = row.pop("cost"), Cell(**row)
            cells[cell] = min(cost, cells.get(cell, cost))
    return cells


def yardsticks(cell: Cell, cells: Cells) -> Iterator[tuple[str, Cell]]:
    """The cells that should cost no less than this one."""
    if cell.column in PEERS:
        return
    if cell.column not in (*COUNTS, "estimate"):
        yield from (("peer", cell._replace(column=peer)) for peer in PEERS)
    if cell.column in BINDINGS:
        # What it shares with its twin is flagged there.
        yield "C++", cell._replace(column="cpp")
        return
    sizes = [other for log in range(64) if (other := cell._replace(log=log)) in cells]
    at = sizes.index(cell)
    yield from (("smaller", other) for other in sizes[:at][-1:])
    yield from (("larger", other) for other in sizes[at + 1 :][:1])
    yield "uniform", cell._replace(kind="uniform")
    yield "group", cell._replace(group=GROUP_TWINS.get(cell.group, ""))
    yield "route", cell._replace(operation=OPERATIONS[cell.operation].rival or "")


def ratio(cells: Cells, cell: Cell, yardstick: Cell) -> float:
    """An item's cost falls with size, so against a larger size it is whole calls that count."""
    allowed = cells[yardstick] * (1 << max(cell.log, yardstick.log))
    if "ntt" in cell.operation and cell.log > yardstick.log:  # Its items take a step for each bit.
        allowed *= (1 + cell.log) / (1 + yardstick.log)
    return cells[cell] * (1 << cell.log) / (allowed + SLACK_COUNTS.get(cell.column, SLACK_SECONDS))


def flags(cells: Cells) -> list[Flag]:
    """The worst come first."""
    found = (
        Flag(ratio(cells, cell, yardstick), cell, reason, yardstick)
        for cell in cells
        for reason, yardstick in yardsticks(cell, cells)
        if cells.get(yardstick)
    )
    return sorted((flag for flag in found if flag.ratio >= FAR), reverse=True)


def families(cells: Cells) -> list[list[Flag]]:
    """The flags that differ only in group, size or kind, which mostly have one cause."""
    found = defaultdict(list)
    for flag in flags(cells):
        column = "" if flag.reason == "peer" else flag.cell.column
        found[flag.cell.operation, column, flag.reason].append(flag)
    return list(found.values())


def show(cells: Cells, cell: Cell) -> str:
    return f"{cells[cell]:.4g}" if cell.column in COUNTS else f"{cells[cell] * 1e6:.4g} us"


def describe(cells: Cells, flag: Flag) -> str:
    cell, other = flag.cell, flag.yardstick
    difference = next(
        b for a, b in zip(str(cell).split(), str(other).split(), strict=True) if a != b
    )
    return f"{cell}: {show(cells, cell)} against {show(cells, other)} for {difference}"


def print_worst(cells: Cells, count: int = WORST) -> None:
    print("The worst cells, in times their yardstick, with an item's cost:")
    for worst, *others in families(cells)[:count]:
        alike = f" (and {len(others)} alike)" if others else ""
        print(f"{worst.ratio:7.1f}  {describe(cells, worst)}{alike}")


def print_costs(cells: Cells) -> None:
    logs, flagged = sorted({cell.log for cell in cells}), {flag.cell for flag in flags(cells)}
    print("\nAn item's microseconds, slots or launches. A flagged cell has a '!'.")
    print(" " * 52 + "".join(f"{f'2^{log}':>10} " for log in logs))
    for row in sorted({cell._replace(log=0) for cell in cells}):
        line = f"{row.operation:20}{row.group:13}{row.kind:10}{row.column:9}"
        for cell in (row._replace(log=log) for log in logs):
            figure = show(cells, cell).removesuffix(" us") if cell in cells else ""
            line += f"{figure:>10}{'!' if cell in flagged else ' '}"
        print(line.rstrip())


def print_changes(before: Cells, after: Cells, count: int) -> None:
    print("The worst cells before, in times their yardstick before and after:")
    for worst, *_ in families(before)[:count]:
        cell, yardstick = worst.cell, worst.yardstick
        if cell in after and after.get(yardstick):
            ratios = f"{worst.ratio:7.1f} {ratio(after, cell, yardstick):7.1f}"
            print(f"{ratios}  {describe(before, worst)}; now {show(after, cell)}")
    print("\nThe cells that have grown most:")
    growth = {cell: after[cell] / before[cell] for cell in after if before.get(cell)}
    for cell in sorted(growth, key=growth.__getitem__, reverse=True)[:count]:
        if growth[cell] >= FAR and cell.column not in PEERS:
            print(f"{growth[cell]:7.1f}  {cell}: from {show(before, cell)} to {show(after, cell)}")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--before", nargs="+", type=Path, help="an earlier walk, to compare with")
    parser.add_argument("--worst", type=int, default=WORST, help="how many to list")
    arguments = parser.parse_args()
    cells = load(arguments.files)
    if arguments.before:
        print_changes(load(arguments.before), cells, arguments.worst)
    print_worst(cells, arguments.worst)
    print_costs(cells)


if __name__ == "__main__":
    main()
