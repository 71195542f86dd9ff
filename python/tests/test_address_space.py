"""At a cap on its address space, a process gets a result or a MemoryError, and lives."""

import contextlib
import functools
import json
import os
import resource

import pytest

import warpmsm
from isolated import CURVE, job, run
from test_sources import KZG_POINT
from test_stress import address_space
from warpmsm.io import read_kzg_setup

PAGE_BYTES = resource.getpagesize()
STACK_BYTES = 2**23


def survives(work, spare_bytes):
    """Each try has a child of its own, whose threads and heap owe nothing to an earlier one."""
    if (child := os.fork()) != 0:
        return os.waitpid(child, 0)[1] == 0
    status = 1
    try:
        with contextlib.suppress(MemoryError), address_space(spare_bytes):
            work()
        status = 0
    finally:
        os._exit(status)


def start_a_thread_with_no_room_beside_its_stack(submits):
    points, scalars, expected = job(600)
    bases = warpmsm.Bases(CURVE.name, points, device="cpu", threads=1)

    def work():
        if submits:
            future = bases.submit(scalars)
            while not future.done():  # Asking for the result could do the work on this thread.
                os.sched_yield()
            total = future.result()
        else:
            total = warpmsm.msm(CURVE.name, points, scalars, device="cpu", threads=2)
        assert bytes(total) == expected

    # A thread starts only with a MiB to spare, so that is a second edge.
    edges = (STACK_BYTES, STACK_BYTES + 2**20)
    spares = [edge + pages * PAGE_BYTES for edge in edges for pages in range(-2, 8)]
    assert [spare for spare in spares if not survives(work, spare)] == []


@pytest.mark.parametrize("submits", [False, True])
def test_a_new_thread_finds_no_memory(submits):
    limits = resource.getrlimit(resource.RLIMIT_STACK)
    resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, limits[1]))  # It is a thread's too.
    try:
        run(start_a_thread_with_no_room_beside_its_stack, submits)
    finally:
        resource.setrlimit(resource.RLIMIT_STACK, limits)


def make_objects_until_memory_runs_out():
    bases = warpmsm.Bases(CURVE.name, CURVE.encode_multiples([3]), device="cpu", threads=1)
    scalar, point = bytes(CURVE.scalar_size), warpmsm.Point.generator(CURVE.name)

    def hoard(make):
        kept = [None] * 10**5  # It must not be this list that fails to grow.
        for index in range(len(kept)):
            kept[index] = make()

    for make in (lambda: bases.submit(scalar), point.__neg__):
        spares = range(2**20, 2**22, 2**18)
        assert [s for s in spares if not survives(functools.partial(hoard, make), s)] == []


def test_futures_and_points_use_up_the_memory():
    run(make_objects_until_memory_runs_out)


def read_json_with_little_room():
    count = 30_000
    setup = {"other": [[{"a": []}]] * count, "g1_lagrange": [KZG_POINT.hex()] * count}
    text = memoryview(json.dumps(setup).encode())

    def work():
        assert len(read_kzg_setup(text)) == count

    assert [spare for spare in range(0, 2**24, 2**20) if not survives(work, spare)] == []
    with address_space(2 * len(text)):
        work()


def refuse_json_that_has_no_points():
    for unit in (b"[", b'{"a":', b"[],", b"\n"):
        text = memoryview(b"[" + unit * (10**7 // len(unit)))
        with address_space(2**25), pytest.raises(ValueError, match="this is no KZG setup"):
            read_kzg_setup(text)


@pytest.mark.parametrize("check", [read_json_with_little_room, refuse_json_that_has_no_points])
def test_json(check):
    run(check)
