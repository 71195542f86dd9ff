"""The operations: which call of the runners each one times, on what input, and with what result.

An item is a term, a point, a scalar or a constraint. Only in `rows_empty` is it a row.
"""

import functools
import itertools
import random
import sys
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from workload import KINDS, Compressed, Data, Points, Scalars, Workload, dot, transform

sys.path.append(str(Path(__file__).resolve().parent.parent / "groth16"))
from random_circuit import random_circuit

COSET = 7
SHORT_ROW = 16
LONGEST_MIXED_ROW_LOG = 11
# An operation on points alone, or on scalars alone, sees no other kinds.
ONE_SIDED = ("uniform", "witness", "equal")
UNIFORM = ("uniform",)


class Job(NamedTuple):
    """Each field but the first is a file that the runners read."""

    expected: Data
    points: Data = b""
    scalars: Data = b""
    others: Data = b""  # The second operand, of the first one's type.
    compressed: Data = b""
    indices: bytes = b""
    rows: bytes = b""  # The offset and the length of each.
    zkey: bytes = b""
    wtns: bytes = b""


@dataclass(frozen=True)
class Operation:
    call: str
    job: Callable[[Workload], Job]
    options: str = ""
    kinds: Sequence[str] = tuple(KINDS)
    rival: str | None = None  # Another route to the same result, or one that does more.
    logs: range = range(64)
    exists: Callable[[Workload], bool] = lambda _: True


def words(values: Iterable[int]) -> bytes:
    return array("I", values).tobytes()


def terms(w: Workload) -> Job:
    return Job(w.total, w.points, w.scalars)


def compressed_terms(w: Workload) -> Job:
    return terms(w)._replace(compressed=Compressed(w.points))


def small_terms(w: Workload) -> Job:
    values = [value % 2**32 for value in w.values]
    return Job(Points(w.group, [dot(w.logs, values)]), w.points, indices=words(values))


def indexed_terms(w: Workload) -> Job:
    total = dot([w.logs[i] for i in w.indices], w.values)
    return Job(Points(w.group, [total]), w.points, w.scalars, indices=words(w.indices))


def index_rows(w: Workload, length: int = 2**32) -> Job:
    rows = [w.indices[at : at + length] for at in range(0, w.size, length)]
    sums = Points(w.group, [sum(w.logs[i] for i in row) for row in rows])
    shapes = words(word for row in rows for word in (0, len(row)))
    return Job(sums, w.points, indices=words(w.indices), rows=shapes)


def batch(w: Workload, lengths: Sequence[int], *, shared: bool = True) -> Job:
    starts = [0, *itertools.accumulate(lengths)][:-1]
    rows = [(0 if shared else at, at, n) for at, n in zip(starts, lengths, strict=True)]
    sums = [dot(w.logs[base : base + n], w.values[at : at + n]) for base, at, n in rows]
    bases = Points(w.group, w.logs[: max(1, *lengths)]) if shared else w.points
    shapes = words(word for base, _, n in rows for word in (base, n))
    return Job(Points(w.group, sums), bases, w.scalars, rows=shapes)


def rows_of(length: int, *, shared: bool = True) -> Callable[[Workload], Job]:
    return lambda w: batch(w, [min(length, w.size)] * max(1, w.size // length), shared=shared)


def mixed_rows(w: Workload) -> Job:
    rng, lengths, left = random.Random(0), [], w.size
    while left:
        lengths.append(min(left, int(2 ** rng.uniform(0, LONGEST_MIXED_ROW_LOG))))
        left -= lengths[-1]
    return batch(w, lengths)


def products(
    w: Workload, *, one_point: bool = False, one_scalar: bool = False, plus: bool = False
) -> Job:
    logs = w.logs[:1] * w.size if one_point else w.logs
    values = w.values[:1] * w.size if one_scalar else w.values
    results = [k * v + plus * q for k, v, q in zip(logs, values, w.logs, strict=True)]
    return Job(
        Points(w.group, results),
        Points(w.group, logs[:1]) if one_point else w.points,
        Scalars(w.group, values[:1]) if one_scalar else w.scalars,
        w.points if plus else b"",
    )


def decoding(w: Workload) -> Job:
    return Job(w.points, compressed=Compressed(w.points))


def encoding(w: Workload) -> Job:
    return Job(Compressed(w.points), w.points)


def point_pairs(combine: Callable[[int, int], int]) -> Callable[[Workload], Job]:
    def job(w: Workload) -> Job:
        others = w.logs[::-1]
        results = Points(w.group, list(map(combine, w.logs, others)))
        return Job(results, w.points, others=Points(w.group, others))

    return job


def comparisons(w: Workload) -> Job:
    others = w.logs[::-1]
    answers = bytes(a == b for a, b in zip(w.logs, others, strict=True))
    return Job(answers, w.points, others=Points(w.group, others))


def scalar_pairs(combine: Callable[[int, int], int]) -> Callable[[Workload], Job]:
    def job(w: Workload) -> Job:
        results = Scalars(w.group, list(map(combine, w.values, w.values[::-1])))
        return Job(results, scalars=w.scalars, others=Scalars(w.group, w.values[::-1]))

    return job


def of_scalars(result: Callable[[Workload], Sequence[int]]) -> Callable[[Workload], Job]:
    return lambda w: Job(Scalars(w.group, result(w)), scalars=w.scalars, indices=words(w.indices))


def inverses(w: Workload) -> Job:
    # Zero has no inverse. One inversion of the whole product gives all the others.
    values = [value or 1 for value in w.values]
    before = list(itertools.accumulate(values, lambda a, b: a * b % w.r, initial=1))
    rest = pow(before.pop(), -1, w.r)
    for i in reversed(range(w.size)):
        before[i], rest = before[i] * rest, rest * values[i] % w.r
    return Job(Scalars(w.group, before), scalars=Scalars(w.group, values))


def powers(w: Workload, base: int) -> list[int]:
    return list(itertools.accumulate([base] * (w.size - 1), lambda a, b: a * b % w.r, initial=1))


def evaluations(w: Workload) -> Job:
    return Job(w.evaluations, scalars=w.scalars)


def inverted(w: Workload, evaluated: Sequence[int]) -> list[int]:
    """The inverse transform is the forward one, backwards and scaled."""
    scale = pow(w.size, -1, w.r)
    return [evaluated[-i] * scale for i in range(w.size)]


def bit_reversed(w: Workload) -> list[int]:
    order = [0]
    while len(order) < w.size:
        order = [2 * i for i in order] + [2 * i + 1 for i in order]
    return [w.evaluations.values[i] for i in order]


def on_coset(w: Workload) -> list[int]:
    scaled = [value * power for value, power in zip(w.values, powers(w, COSET), strict=True)]
    return transform(scaled, w.root(w.size), w.r)


def short_rows(w: Workload) -> list[int]:
    root, starts = w.root(SHORT_ROW), range(0, w.size, SHORT_ROW)
    return [y for at in starts for y in transform(w.values[at : at + SHORT_ROW], root, w.r)]


def point_transform(w: Workload, *, inverse: bool = False) -> Job:
    logs = transform(w.logs, w.root(w.size), w.r)
    return Job(Points(w.group, inverted(w, logs) if inverse else logs), w.points)


@functools.lru_cache(maxsize=1)
def circuit(w: Workload) -> Job:
    """The result is the public values, since the prover gives only proofs that it has verified."""
    # Rows of thousands of terms would outweigh a small circuit.
    made = random_circuit(w.group.removesuffix("_g1"), w.size.bit_length() - 1, long_row=4)
    return Job(Scalars(w.group, made.wires[1:3]).raw, zkey=made.zkey, wtns=made.wtns)


def has_domain(w: Workload) -> bool:
    return (w.r - 1) % w.size == 0


def has_prover(w: Workload) -> bool:
    return w.group in ("bn254_g1", "bls12_381_g1") and w.size >= 4


one_sided = functools.partial(Operation, kinds=ONE_SIDED)
of_field = functools.partial(Operation, kinds=UNIFORM)
on_domain = functools.partial(Operation, kinds=UNIFORM, exists=has_domain)
of_prover = functools.partial(Operation, job=circuit, kinds=UNIFORM, exists=has_prover)
one_by_one = functools.partial(Operation, logs=range(4, 9))  # Longer loops show no more.

OPERATIONS = {
    "msm": Operation("msm", terms),
    "msm_unchecked": Operation("msm", terms, "validate=none", rival="mul"),
    "bases": one_sided("bases", terms),
    "bases_on_curve": one_sided("bases", terms, "validate=on_curve", rival="bases"),
    "bases_unchecked": one_sided("bases", terms, "validate=none", rival="bases_on_curve"),
    "bases_compressed": one_sided("bases_compressed", compressed_terms),
    "bases_table": one_sided("bases", terms, "precompute=auto"),
    "save": one_sided("save", terms),
    "load": one_sided("load", terms, rival="bases"),
    "resident": Operation("resident", terms, rival="msm_unchecked"),
    "resident_table": Operation("resident", terms, "precompute=auto", rival="resident"),
    "resident_bucket_set": Operation("resident", terms, "precompute=bucket_set", rival="resident"),
    "resident_uint32": Operation("resident_uint32", small_terms, rival="resident"),
    "submit": Operation("submit", terms, kinds=UNIFORM, rival="resident"),
    "indexed": Operation("indexed", indexed_terms, rival="resident"),
    "index_sum": one_sided("index_rows", index_rows, rival="resident_uint32"),
    "index_rows": one_sided("index_rows", lambda w: index_rows(w, SHORT_ROW), rival="index_sum"),
    "rows_of_2": Operation("batch", rows_of(2), rival="mul_one_point_plus"),
    "rows_of_2_own": Operation("batch", rows_of(2, shared=False), rival="mul_plus"),
    "rows_of_64": Operation("batch", rows_of(64), rival="mul_one_point_plus"),
    "rows_of_64_table": Operation("batch", rows_of(64), "precompute=auto", rival="rows_of_64"),
    "rows_mixed": Operation("batch", mixed_rows, rival="rows_of_64"),
    "rows_empty": Operation("batch", lambda w: batch(w, [0] * w.size), kinds=UNIFORM),
    "mul": Operation("mul", products),
    "mul_plus": Operation("mul", lambda w: products(w, plus=True), rival="mul"),
    "mul_one_scalar": Operation(
        "mul", lambda w: products(w, one_scalar=True), kinds=("uniform", "equal"), rival="mul"
    ),
    "mul_one_point": one_sided("mul", lambda w: products(w, one_point=True), rival="mul"),
    "mul_one_point_plus": one_sided(
        "mul", lambda w: products(w, one_point=True, plus=True), rival="mul_one_point"
    ),
    "decode": one_sided("decode", decoding, "validate=on_curve", rival="bases_compressed"),
    "encode": one_sided("encode", encoding),
    "point_add": one_by_one("point_add", point_pairs(int.__add__)),
    "point_subtract": one_by_one("point_subtract", point_pairs(int.__sub__), rival="point_add"),
    "point_negate": one_by_one("point_negate", point_pairs(lambda a, _: -a), rival="point_add"),
    "point_equal": one_by_one("point_equal", comparisons),
    "point_times": one_by_one("point_times", products),
    "point_decode": one_by_one("point_decode", decoding, kinds=ONE_SIDED),
    "point_encode": one_by_one("point_encode", encoding, kinds=ONE_SIDED),
    "scalars": one_sided("scalars", of_scalars(lambda w: w.values)),
    "scalars_to_bytes": of_field("scalars_to_bytes", of_scalars(lambda w: w.values)),
    "scalars_add": of_field("scalars_add", scalar_pairs(int.__add__), rival="scalars_multiply"),
    "scalars_multiply": of_field("scalars_multiply", scalar_pairs(int.__mul__)),
    "scalars_negate": of_field(
        "scalars_negate", scalar_pairs(lambda a, _: -a), rival="scalars_add"
    ),
    "scalars_inverse": one_sided("scalars_inverse", inverses),
    "scalars_sum": of_field(
        "scalars_sum", of_scalars(lambda w: [sum(w.values)]), rival="scalars_add"
    ),
    "scalars_pick": of_field(
        "scalars_pick", of_scalars(lambda w: [w.values[i] for i in w.indices])
    ),
    "domain": on_domain("domain", evaluations),
    "elements": on_domain("elements", of_scalars(lambda w: powers(w, w.root(w.size)))),
    "ntt": on_domain("ntt", evaluations, kinds=ONE_SIDED, rival="ntt_in_place"),
    "intt": on_domain("intt", of_scalars(lambda w: inverted(w, w.evaluations.values)), rival="ntt"),
    "ntt_in_place": on_domain("ntt_in_place", evaluations, rival="ntt"),
    "ntt_reversed": on_domain(
        "ntt_in_place", of_scalars(bit_reversed), "order=bit_reversed", rival="ntt_in_place"
    ),
    "ntt_coset": on_domain(
        "ntt_in_place", of_scalars(on_coset), f"coset={COSET}", rival="ntt_in_place"
    ),
    "ntt_short_rows": on_domain(
        "ntt_in_place",
        of_scalars(short_rows),
        f"size={SHORT_ROW}",
        rival="ntt_in_place",
        logs=range(4, 64),
    ),
    "ntt_points": on_domain("ntt_points", point_transform, kinds=ONE_SIDED),
    "intt_points": on_domain(
        "intt_points", lambda w: point_transform(w, inverse=True), rival="ntt_points"
    ),
    "prover": of_prover("prover"),
    "prove": of_prover("prove"),
    "prove_table": of_prover("prove", options="precompute=auto", rival="prove"),
}
