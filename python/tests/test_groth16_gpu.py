"""The prover on simulated GPUs that are small, many, faulty or interrupted."""

import contextlib
import os
import re
import signal
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

import warpmsm
from groth16_files import ON_BN254, circuit, snarkjs_accepts
from isolated import FAULT_STEP, cuda_runtime, peaks, profile, run
from warpmsm import Groth16Prover

pytestmark = [ON_BN254, pytest.mark.simulated]


def prove(log, options, counts=False, threads=1):
    zkey, wtns, wires = circuit(log=log, long_row=40)
    prover = Groth16Prover(zkey, **{"device": "cuda", "method": "integer"} | options)
    if counts:
        cuda_runtime().cudaProfilerStart()
    with ThreadPoolExecutor(threads) as pool:
        for proof in pool.map(prover.prove, [wtns] * threads):
            assert proof.public == wires[1:3]


def test_the_witness_goes_to_the_card_once_and_only_sums_come_back():
    counts = profile(prove, 12, {}, True)
    witness, powers_of_the_coset = 32 << 12, 2 * 64 * 32
    assert witness <= counts["host_to_device_bytes"] <= witness + powers_of_the_coset
    assert counts["device_to_host_bytes"] < 16_000


def test_a_key_that_does_not_fit_streams_its_bases_within_the_limit():
    """The bases take 1 MB, and the matrices and the scalars 1.4 MB."""
    limit, witness = 1_900_000, 32 << 12
    assert max(peaks(run(prove, 12, {"memory_limit": limit}, False, 2, report_memory=1))) <= limit
    assert profile(prove, 12, {}, True, memory=limit)["host_to_device_bytes"] > 3 * witness


def prove_at_every_limit():
    zkey, wtns, wires = circuit(log=9)
    refused = []
    for limit in range(120_000, 380_000, 20_000):
        try:
            prover = Groth16Prover(zkey, device="cuda", window=8, memory_limit=limit)
        except MemoryError as error:
            refused.append((limit, str(error)))
        else:
            assert prover.prove(wtns).public == wires[1:3]
    assert 1 < len(refused) < 10
    for index, (limit, cause) in enumerate(refused):
        assert limit == 120_000 + 20_000 * index
        assert re.search(
            rf"scalars take \d+ bytes of GPU memory, and memory_limit is {limit},", cause
        )


def test_any_limit_above_the_least_serves():
    run(prove_at_every_limit)


def prove_on_too_small_a_card():
    zkey, wtns, wires = circuit(log=12)
    with pytest.raises(MemoryError, match=r"scalars take \d+ bytes .* the GPU has room for only"):
        Groth16Prover(zkey, device="cuda")
    with pytest.warns(RuntimeWarning, match="takes the CPU: the key's matrices"):
        prover = Groth16Prover(zkey)
    assert (prover.device, prover.prove(wtns).public) == ("cpu", wires[1:3])


def test_auto_leaves_a_card_that_cannot_hold_the_matrices():
    run(prove_on_too_small_a_card, memory=1_000_000)


def test_a_list_of_gpus_shares_the_bases():
    process = run(prove, 9, {"device": [2, 0]}, False, 2, devices=3, report_memory=1)
    assert len([peak for peak in peaks(process) if peak > 0]) == 2


def prove_if_possible():
    """Prints each proof that comes out. After a passing fault, the second must."""
    zkey, wtns, _ = circuit()
    faults, prover = (ValueError, MemoryError, warpmsm.DeviceError), None
    for _ in range(2):
        with contextlib.suppress(*faults):
            prover = prover or Groth16Prover(zkey, device="cuda", method="integer")
            proof = prover.prove(wtns)
            print(proof.to_json(), proof.public_to_json(), sep="|", end="|")


def proofs_despite(**fault):
    parts = run(prove_if_possible, **fault).stdout.split("|")[:-1]
    return list(zip(parts[::2], parts[1::2], strict=True))


def test_a_faulty_multiplier_gives_no_invalid_proof(tmp_path):
    launches = profile(prove_if_possible)["total"]["launches"]
    each = profile(prove, 6, {}, True)["total"]["launches"]
    first = launches - 2 * each + 1
    wrong = [*range(1, first, FAULT_STEP**2), *range(first, first + each, (FAULT_STEP + 1) // 2)]
    for launch in wrong:
        for proof in proofs_despite(miscompute=launch):
            assert snarkjs_accepts(circuit().zkey, *proof, tmp_path), launch
    assert proofs_despite(miscompute=first) == []
    assert len(proofs_despite(miscompute=launches + 1)) == 2


def test_a_failed_allocation_or_launch_loses_nothing_else():
    assert all(proofs_despite(fail_malloc=number) for number in range(1, 40, FAULT_STEP))
    launches = profile(prove_if_possible)["total"]["launches"]
    assert len(proofs_despite(fail_launch=launches - 20)) == 1


def prove_in_a_signal_handler_and_after_a_fork():
    zkey, wtns, wires = circuit(log=11)
    inner, stages = [], []

    def progress(done, total):
        if stages and 0 < done < total:
            stages.clear()
            signal.raise_signal(signal.SIGUSR1)

    prover = Groth16Prover(zkey, device="cuda", progress=progress, memory_limit=1_500_000)
    signal.signal(signal.SIGUSR1, lambda *_: inner.append(prover.prove(wtns).public))
    stages.append("proving")
    while not inner:
        assert prover.prove(wtns).public == wires[1:3]
    assert inner == [wires[1:3]]

    warnings.simplefilter("ignore", DeprecationWarning)  # Python's own, about threads and forks.
    if (child := os.fork()) == 0:
        with contextlib.suppress(warpmsm.DeviceError):
            prover.prove(wtns)
            os._exit(1)
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0


def test_a_handler_may_prove_amid_a_proof_and_a_forked_child_is_refused():
    run(prove_in_a_signal_handler_and_after_a_fork)
