"""A signal handler may call warpmsm in the middle of another call, which then goes on."""

import contextlib
import ctypes
import functools
import signal
import threading

import pytest

import warpmsm
from isolated import CURVE, job, run

POINTS, SCALARS, EXPECTED = job(100)
INNER_POINTS, INNER_SCALARS, INNER_EXPECTED = job(7)
IN_CHUNKS = {"memory_limit": 200_000, "method": "integer"}

# As a callback it runs no Python, so the signal's handler runs at the call's next report.
LEAVE_A_SIGNAL = functools.partial(ctypes.CDLL(None)["raise"], int(signal.SIGUSR1))


def raise_a_signal(done, total):
    """Its handler runs at once, inside this callback."""
    signal.raise_signal(signal.SIGUSR1)


@contextlib.contextmanager
def handling(number, handler):
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


def inner_sum(device="cpu"):
    options = {"device": device, "method": "integer"}
    return warpmsm.msm(CURVE.name, INNER_POINTS, INNER_SCALARS, **options).to_bytes()


def sum_more_rows_until(bases, is_enough, prepare=lambda: None):
    """A call reports amid its work only if that takes a while."""
    rows = 1
    while not is_enough():
        prepare()
        assert list(map(bytes, bases.msm_batch([SCALARS] * rows))) == [EXPECTED] * rows
        rows *= 2


def sum_among_signals(device, inner_device, in_callback):
    inner = warpmsm.Bases(CURVE.name, INNER_POINTS, device=inner_device, method="integer")
    sums = []

    def handle(number, frame):
        if len(sums) < 3:
            kept = warpmsm.Scalars(CURVE.name, INNER_SCALARS, device=inner_device)
            warpmsm.release_memory()
            sums.append((inner_sum(inner_device), bytes(inner.submit(kept).result())))

    progress = raise_a_signal if in_callback else LEAVE_A_SIGNAL
    with handling(signal.SIGUSR1, lambda *_: None):
        bases = warpmsm.Bases(CURVE.name, POINTS, device=device, progress=progress, **IN_CHUNKS)
    with handling(signal.SIGUSR1, handle):
        # The start and the end give two signals, so a third came amid the work.
        sum_more_rows_until(bases, lambda: len(sums) == 3, sums.clear)
    assert sums == [(INNER_EXPECTED, INNER_EXPECTED)] * 3


@pytest.mark.parametrize("in_callback", [False, True])
def test_both_calls_give_their_sums(device, in_callback):
    run(sum_among_signals, device, device, in_callback)


@pytest.mark.simulated
@pytest.mark.parametrize(("device", "inner_device"), [([0, 1], "cuda:1"), ("cuda:1", [0, 1])])
def test_either_call_may_have_several_gpus(device, inner_device):
    run(sum_among_signals, device, inner_device, False, devices=2)


def sum_beside_another_thread():
    """The other thread waits for the GPU to test a method, and holds the lock of the self-tests."""
    other_sums, inner_sums = [], []

    def other_sum():
        options = {"device": "cuda", "method": "affine"}
        other_sums.append(bytes(warpmsm.msm(CURVE.name, INNER_POINTS, INNER_SCALARS, **options)))

    other = threading.Thread(target=other_sum)

    def handle(number, frame):
        other.start()
        other.join(0.2)
        inner_sums.append(inner_sum("cuda"))

    def signal_once_amid_the_work(done, total):
        if total > len(POINTS) and 0 < done < total and other.ident is None:
            signal.raise_signal(signal.SIGUSR1)

    options = {"device": "cuda", "progress": signal_once_amid_the_work, **IN_CHUNKS}
    bases = warpmsm.Bases(CURVE.name, POINTS, **options)
    with handling(signal.SIGUSR1, handle):
        sum_more_rows_until(bases, lambda: other.ident is not None)
    other.join()
    assert other_sums == inner_sums == [INNER_EXPECTED]


@pytest.mark.simulated
def test_another_thread_may_be_waiting_for_the_gpu():
    run(sum_beside_another_thread)


def test_a_handler_may_call_and_then_cancel_a_call_that_has_no_callback():
    bases = warpmsm.Bases(CURVE.name, POINTS, device="reference", threads=1)
    rows, sums = [SCALARS] * 10_000, []  # Minutes of work.

    def handle(number, frame):
        if frame.f_code.co_name == "msm_batch":
            sums.append(inner_sum())
        if len(sums) == 5:
            raise KeyboardInterrupt
        signal.setitimer(signal.ITIMER_REAL, 0.1)

    with handling(signal.SIGALRM, handle):
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with pytest.raises(KeyboardInterrupt):
            bases.msm_batch(rows)
    assert sums == [INNER_EXPECTED] * 5
    assert bytes(bases.msm(SCALARS)) == EXPECTED


def test_a_handler_of_any_kind_is_told_from_the_callback_that_it_interrupts():
    sums = []

    def forgetful(number, frame):
        del number, frame
        sums.append(inner_sum())

    wrapped = functools.partial(lambda *_: sums.append(inner_sum()), "more")
    for handler in (forgetful, wrapped):
        with handling(signal.SIGUSR1, handler):
            total = warpmsm.msm(CURVE.name, POINTS, SCALARS, device="cpu", progress=raise_a_signal)
        assert bytes(total) == EXPECTED
    assert len(sums) >= 4
    assert set(sums) == {INNER_EXPECTED}


def test_a_callbacks_own_call_is_refused_after_a_handler_and_inside_one():
    def callback(done, total):
        raise_a_signal(done, total)
        inner_sum()

    def outer_call(*_):
        with (
            handling(signal.SIGUSR1, lambda *_: sums.append(inner_sum())),
            pytest.raises(RuntimeError, match="a progress callback must not"),
        ):
            warpmsm.msm(CURVE.name, POINTS, SCALARS, device="cpu", progress=callback)

    sums = []
    outer_call()
    with handling(signal.SIGUSR2, outer_call):
        signal.raise_signal(signal.SIGUSR2)
    assert sums == [INNER_EXPECTED] * 2
