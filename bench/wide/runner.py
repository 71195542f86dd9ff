"""The Python runner. runners.py describes what it reads and answers."""

import itertools
import operator
import sys
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

import warpmsm
from warpmsm import Bases, Domain, Groth16Prover, Point, PointSet, Scalars

COMPRESSED = "arkworks_compressed"


class Cell:
    def __init__(self, request: dict[str, str]) -> None:
        self.request, self.group = request, request["group"]
        self.points, self.scalars, self.others, self.compressed, self.wtns = (
            Path(name).read_bytes()
            for name in ("points", "scalars", "others", "compressed", "wtns")
        )
        self.indices = np.fromfile("indices", np.uint32)
        self.options: Any = {"device": "cpu", "threads": 1, "validate": request["validate"]}
        self.table: Any = None if request["precompute"] == "1" else request["precompute"]

    def work(self) -> Callable[[], object] | None:
        call, group, options = self.request["call"], self.group, self.options
        if call.startswith("point_"):
            return self.on_points().get(call)
        if call.startswith("scalars"):
            return self.on_scalars().get(call)
        if "ntt" in call or call == "elements":
            return self.on_domain().get(call)
        if call == "prove":
            prover = self.new_prover()
            return lambda: prover.prove(self.wtns)
        plus, compressed = self.others or None, PointSet(group, self.compressed, COMPRESSED)
        return {
            "msm": lambda: warpmsm.msm(group, self.points, self.scalars, **options),
            "mul": lambda: warpmsm.mul(group, self.points, self.scalars, plus=plus, **options),
            "bases": self.new_bases,
            "bases_compressed": lambda: Bases(group, compressed, **options),
            "decode": compressed.to_bytes,
            "encode": lambda: PointSet(group, self.points).to_bytes(COMPRESSED),
            "domain": self.new_domain,
            "prover": self.new_prover,
        }.get(call) or self.on_bases().get(call)

    def on_bases(self) -> dict[str, Callable[[], object]]:
        bases, shapes = self.new_bases(), np.fromfile("rows", np.uint32)
        offsets, lengths = shapes[::2].tolist(), shapes[1::2].tolist()
        spans = list(itertools.pairwise(itertools.accumulate(lengths, initial=0)))
        rows = [self.scalars[a * self.scalar_bytes : b * self.scalar_bytes] for a, b in spans]
        lists = [self.indices[a:b] for a, b in spans]

        def save() -> Path:
            bases.save("table")
            return Path("table")

        if self.request["call"] == "load":
            save()
        return {
            "resident": lambda: bases.msm(self.scalars),
            "resident_uint32": lambda: bases.msm(self.indices, scalar_format="uint32"),
            "submit": lambda: bases.submit(self.scalars).result(),
            "indexed": lambda: bases.msm(self.scalars, indices=self.indices),
            "batch": lambda: bases.msm_batch(rows, offsets=offsets),
            "index_rows": lambda: bases.msm_batch(None, indices=lists),
            "save": save,
            "load": lambda: Bases.load("table", **self.options),
        }

    def on_points(self) -> dict[str, Callable[[], object]]:
        group, identity = self.group, Point.identity(self.group)
        p, q = (
            [Point.from_bytes(group, raw) for raw in split(data, len(bytes(identity)))]
            for data in (self.points, self.others)
        )
        k = [int.from_bytes(raw, "little") for raw in split(self.scalars, self.scalar_bytes)]
        encoded = split(self.compressed, len(identity.to_bytes(COMPRESSED)))
        return {
            "point_add": lambda: list(map(operator.add, p, q)),
            "point_subtract": lambda: list(map(operator.sub, p, q)),
            "point_negate": lambda: list(map(operator.neg, p)),
            "point_equal": lambda: bytes(map(operator.eq, p, q)),
            "point_times": lambda: list(map(operator.mul, k, p)),
            "point_encode": lambda: [point.to_bytes(COMPRESSED) for point in p],
            "point_decode": lambda: [Point.from_bytes(group, data, COMPRESSED) for data in encoded],
        }

    def on_scalars(self) -> dict[str, Callable[[], object]]:
        a, b = (Scalars(self.group, data, device="cpu") for data in (self.scalars, self.others))
        return {
            "scalars": lambda: Scalars(self.group, self.scalars, device="cpu"),
            "scalars_to_bytes": a.to_bytes,
            "scalars_add": lambda: a + b,
            "scalars_multiply": lambda: a * b,
            "scalars_negate": lambda: -a,
            "scalars_inverse": a.inverse,
            "scalars_sum": a.sum,
            "scalars_pick": lambda: a[self.indices],
        }

    def on_domain(self) -> dict[str, Callable[[], object]]:
        domain, points = self.new_domain(), PointSet(self.group, self.points)
        return {
            "elements": domain.elements,
            "ntt": lambda: domain.ntt(self.scalars),
            "intt": lambda: domain.intt(self.scalars),
            "ntt_points": lambda: domain.ntt_points(points),
            "intt_points": lambda: domain.intt_points(points),
        }

    def new_bases(self) -> Bases:
        return Bases(self.group, self.points, precompute=self.table, **self.options)

    def new_domain(self) -> Domain:
        return Domain(self.group, int(self.request["size"]), device="cpu", threads=1)

    def new_prover(self) -> Groth16Prover:
        return Groth16Prover("zkey", precompute=self.table, **self.options)

    @cached_property
    def scalar_bytes(self) -> int:
        return len(Scalars(self.group, [0], device="cpu").to_bytes())

    def encode(self, result: object) -> bytes:
        """What has no bytes of its own is put to use."""
        match result:
            case Path():
                return self.encode(Bases.load(result, **self.options))
            case Bases():
                return self.encode(result.msm(self.scalars))
            case Domain():
                return self.encode(result.ntt(self.scalars))
            case Groth16Prover():
                return self.encode(result.prove(self.wtns))
            case warpmsm.Groth16Proof():
                return self.encode(result.public)
            case list():
                return b"".join(map(self.encode, result))
            case int():
                return result.to_bytes(self.scalar_bytes, "little")
            case Point() | PointSet() | Scalars():
                return result.to_bytes()
        assert isinstance(result, bytes | np.ndarray)
        return bytes(result)


def split(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]


def serve(cell: Cell) -> None:
    work = cell.work()
    if work is None:
        print("absent", flush=True)
        return
    print("ready", flush=True)
    while count := int(sys.stdin.readline()):
        start = time.process_time()
        for _ in range(count):
            result = work()
        print(time.process_time() - start, flush=True)
    Path("result").write_bytes(cell.encode(result))
    print("done", flush=True)


if __name__ == "__main__":
    for line in sys.stdin:
        serve(Cell(dict(word.split("=") for word in line.split())))
