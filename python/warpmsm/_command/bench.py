"""Time MSMs and NTTs of rising size on this machine, and check every result.

The bases are resident, with no table. An MSM's time runs from uniform scalars in the host's memory
to the affine sum. An NTT's scalars stay on the device. Each time is the median of several runs.
"""

from __future__ import annotations

import argparse
import json
import statistics
import time
from collections.abc import Callable

import warpmsm
from warpmsm import _native
from warpmsm._command.known_sums import KnownSums
from warpmsm._command.terminal import complain, describe, describe_tuning, progress_bar, term_count

_USUAL_GROUP = "bls12_381_g1"
_SECONDS_OF_RUNS = 0.5
_LEAST_RUNS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--group", help=f"by default {_USUAL_GROUP}")
    parser.add_argument(
        "--max-terms",
        type=term_count,
        metavar="N",
        help="the largest size (2^24, or on a CPU 2^18)",
    )
    parser.add_argument("--device", help="cuda:N or cpu; by default the first GPU, if there is one")
    parser.add_argument("--method", default="auto", help="auto, integer, tensor or affine")
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")


def run(arguments: argparse.Namespace) -> int:
    built = warpmsm.groups()
    group = arguments.group or (_USUAL_GROUP if _USUAL_GROUP in built else built[0])
    card = _choose_card(arguments.device)
    device = card.device if card else "cpu"
    largest = arguments.max_terms or (2**24 if card else 2**18)
    report = {
        "version": warpmsm.__version__,
        "group": group,
        "device": describe(card) if card else "cpu",
        "method": arguments.method,
        "tuning": describe_tuning(_native.tuning_in_force(group, card.device)) if card else "none",
    }
    warpmsm.Bases(group, b"", device=device, method=arguments.method)  # Checks the names at once.
    if not arguments.json:
        print(*(f"{name}: {value}" for name, value in report.items()), sep="\n")
        print(f"{'terms':>10}{'ms':>12}{'million terms/s':>18}{'NTT, ms':>12}", flush=True)

    job = KnownSums(group, largest, device, progress_bar("Making points"))
    rows: list[dict[str, float]] = []
    for terms in [2**log for log in range(10, largest.bit_length(), 2) if 2**log < largest] + [
        largest
    ]:
        with warpmsm.Bases(
            group, job.points[:terms], device=device, method=arguments.method
        ) as bases:
            seconds = _time_msm(bases, job)
        rows.append({"terms": terms, "ms": round(1e3 * seconds, 4)})
        if terms.bit_count() == 1 and (warpmsm.order(group) - 1) % terms == 0:
            domain = warpmsm.Domain(group, terms, device=device)
            rows[-1]["ntt_ms"] = round(1e3 * _time_ntt(domain), 4)
        if not arguments.json:
            size = f"2^{terms.bit_length() - 1}" if terms.bit_count() == 1 else terms
            ntt = f"{rows[-1]['ntt_ms']:12.3f}" if "ntt_ms" in rows[-1] else ""
            print(f"{size:>10}{1e3 * seconds:12.3f}{terms / seconds / 1e6:18.3f}{ntt}", flush=True)
    print(
        json.dumps({**report, "times": rows}, indent=1)
        if arguments.json
        else "Every result was right."
    )
    return 0


def _choose_card(device: str | None) -> _native.Gpu | None:
    if device not in (None, "auto"):
        return None if device == "cpu" else _native.start_gpu(str(device))
    try:
        return _native.start_gpu("cuda")
    except warpmsm.DeviceError as error:
        complain(f"timing the CPU: {error}")
        return None


def _time_msm(bases: warpmsm.Bases, job: KnownSums) -> float:
    scalars, expected = job.scalars[: len(bases)], job.sum_of(len(bases))
    name = f"{len(bases)} terms"
    return _time(
        lambda: bases.msm(scalars) == expected, name, f"{bases.device} gave a wrong sum for {name}"
    )


def _time_ntt(domain: warpmsm.Domain) -> float:
    """With the root's powers as coefficients, the last value is the size and the others are 0."""
    powers, name = domain.elements(), f"an NTT of {domain.size}"
    fault = f"{domain.device} gave wrong values for {name}"
    values = domain.ntt(powers, output_order="bit_reversed")
    if values[:-1].to_bytes().strip(b"\0"):
        raise warpmsm.DeviceError(fault)
    return _time(
        lambda: domain.ntt(powers, output_order="bit_reversed")[-1] == domain.size, name, fault
    )


def _time(run_rightly: Callable[[], bool], name: str, fault: str) -> float:
    """The first run allocates, so it does not count."""
    bar = progress_bar(name)
    times: list[float] = []
    while len(times) <= _LEAST_RUNS or sum(times[1:]) < _SECONDS_OF_RUNS:
        if len(times) <= _LEAST_RUNS:
            bar(len(times), _LEAST_RUNS + 1)
        start = time.perf_counter()
        is_right = run_rightly()
        times.append(time.perf_counter() - start)
        if not is_right:
            raise warpmsm.DeviceError(fault)
    bar(1, 1)
    return statistics.median(times[1:])
