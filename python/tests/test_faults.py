"""Whatever fails, a call gives the right sum or an error, and nothing leaks or hangs."""

import ctypes
import itertools
import os
import re
import signal
import subprocess
import threading
import time

import pytest

import warpmsm
from isolated import (
    CURVE,
    FAULT_STEP,
    command,
    cuda_runtime,
    current_gpu,
    job,
    run,
    self_test_launches,
)

OUT_OF_MEMORY = 2  # cudaErrorMemoryAllocation


def attempt_each_call(device, pairs=1, memory_limit=None):
    """Prints the errors. One failed allocation is none, because the library tries again."""
    points, scalars = CURVE.encode_multiples([3, 4]) * pairs, b"\1\2" * pairs
    expected = CURVE.expected([11], [pairs])
    options = {"device": device, "window": 4, "memory_limit": memory_limit}
    narrow = {"scalar_format": "uint8"}

    def attempt(call):
        try:
            return call()
        except warpmsm.DeviceError:
            print("DeviceError")
            return None
        finally:
            assert current_gpu() == 0

    sums = [attempt(lambda: warpmsm.msm(CURVE.name, points, scalars, **options, **narrow))]
    warpmsm.release_memory()
    bases = attempt(lambda: warpmsm.Bases(CURVE.name, points, precompute="bucket_set", **options))
    if bases is not None:
        warpmsm.release_memory()
        sums.append(attempt(lambda: bases.submit(scalars, **narrow).result()))
    assert {total.to_bytes() for total in sums if total is not None} <= {expected}

    runtime, probe = cuda_runtime(), ctypes.c_void_p()
    for _ in range(FAULT_STEP):
        if runtime.cudaMalloc(ctypes.byref(probe), ctypes.c_size_t(1)) == OUT_OF_MEMORY:
            print("past_the_last_allocation")
            return
        runtime.cudaFree(probe)


def allocate_on_a_full_gpu():
    runtime, hog = cuda_runtime(), ctypes.c_void_p()
    points, scalars, expected = job(50)
    bases = warpmsm.Bases(CURVE.name, points, device="cuda")
    warpmsm.release_memory()
    assert runtime.cudaMalloc(ctypes.byref(hog), ctypes.c_size_t((1 << 20) - 20_000)) == 0
    for call in (bases.msm, lambda values: bases.submit(values).result()):
        with pytest.raises(MemoryError, match="the GPU has room for only"):
            call(scalars)
    assert runtime.cudaFree(hog) == 0
    assert bases.msm(scalars).to_bytes() == expected


def fork_after_use(device):
    points, scalars, expected = job(40)
    bases = warpmsm.Bases(CURVE.name, points, device=device, threads=2)
    pending = bases.submit(scalars)
    if os.fork() != 0:
        assert os.wait()[1] == 0
        assert pending.result().to_bytes() == bases.msm(scalars).to_bytes() == expected
        return
    with pytest.raises(warpmsm.DeviceError, match="before a fork"):
        pending.result()
    if device == "cuda":
        with pytest.raises(warpmsm.DeviceError, match="forked after CUDA had started"):
            bases.msm(scalars)
        assert warpmsm.devices() == []
    else:
        assert bases.msm(scalars).to_bytes() == expected
    assert warpmsm.msm(CURVE.name, points, scalars).to_bytes() == expected
    warpmsm.release_memory()
    del bases, pending
    os._exit(0)  # The simulator would count the parent's memory as leaked.


def exit_with_work_under_way(device):
    points, scalars, _ = job(40)
    bases = warpmsm.Bases(CURVE.name, points, device=device)
    globals()["unread"] = bases, bases.submit(scalars)


def exit_with_a_busy_daemon_thread():
    points, scalars, _ = job(5000)
    started = threading.Event()

    def work():
        while True:
            warpmsm.msm(
                CURVE.name, points, scalars, device="cpu", progress=lambda *_: started.set()
            )

    threading.Thread(target=work, daemon=True).start()
    started.wait()


def work_until_interrupted(device):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    points, scalars, expected = job(100)
    bases = warpmsm.Bases(CURVE.name, points, device=device, memory_limit=200_000)
    rows = [scalars] * 50_000  # Minutes of work.
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        print("started", flush=True)
        bases.msm_batch(rows)
    assert bases.msm(scalars).to_bytes() == expected


@pytest.mark.simulated
def test_each_launch_fails_in_turn():
    for launch in itertools.count(1, FAULT_STEP):
        errors = run(attempt_each_call, "cuda", fail_launch=launch).stdout.split()
        if not errors:
            break
        assert set(errors) == {"DeviceError"}
    assert launch > 12


@pytest.mark.simulated
@pytest.mark.parametrize("gpus", [1, 2])
def test_each_allocation_fails_in_turn(gpus):
    for allocation in itertools.count(1, FAULT_STEP):
        process = run(attempt_each_call, list(range(gpus)), devices=gpus, fail_malloc=allocation)
        assert "DeviceError" not in process.stdout
        if "past_the_last_allocation" in process.stdout:
            break
    assert allocation > 5 * gpus


@pytest.mark.simulated
def test_faults_among_chunks_and_streamed_bases():
    small = "cuda", 5, 120_000
    for allocation in range(1, 7):
        assert "DeviceError" not in run(attempt_each_call, *small, fail_malloc=allocation).stdout
    for launch in range(self_test_launches() + 12, self_test_launches() + 40, 7):
        assert "DeviceError" in run(attempt_each_call, *small, fail_launch=launch).stdout


@pytest.mark.simulated
@pytest.mark.parametrize("gpus", [[0, 1], "cuda:1"])
def test_a_launch_fails_on_one_of_several_gpus(gpus):
    assert "DeviceError" in run(attempt_each_call, gpus, devices=2, fail_launch=3).stdout


@pytest.mark.simulated
def test_a_full_gpu_leaves_the_bases_usable():
    run(allocate_on_a_full_gpu, memory="1M")


@pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)
def test_a_forked_child_gets_a_sum_or_an_error(device):
    run(fork_after_use, device)


@pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)
def test_exit_is_clean(device):
    assert re.sub("ptxsim: device .*\n", "", run(exit_with_work_under_way, device).stderr) == ""


def test_exit_is_clean_beside_a_daemon_thread():
    assert run(exit_with_a_busy_daemon_thread).stderr == ""


def test_ctrl_c_cancels(device):
    with subprocess.Popen(command(work_until_interrupted, device), stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"started\n"
            time.sleep(1)  # Lets it pass from Python into the library.
            child.send_signal(signal.SIGINT)
            assert child.wait(timeout=60) == 0
        finally:
            child.kill()


def test_progress_is_reported_and_what_it_raises_cancels(device):
    points, scalars, expected = job(50)
    reports = []

    def watch(done, total):
        reports.append((done, total))
        if total == 7:
            raise TimeoutError

    bases = warpmsm.Bases(CURVE.name, points, device=device, precompute=2, progress=watch)
    assert (reports[0], reports[-1]) == ((0, 50), (50, 50))
    with pytest.raises(TimeoutError):
        bases.msm(scalars[:7])
    assert bases.msm(scalars).to_bytes() == expected
    with pytest.raises(TypeError, match="progress must be callable"):
        warpmsm.msm(CURVE.name, points, scalars, progress=True)
