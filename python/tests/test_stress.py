"""Files that change under a reader, and processes that are short of memory or threads."""

import contextlib
import os
import pickle
import re
import resource
import threading
from pathlib import Path

import pytest

import warpmsm
from isolated import CURVE, job, run


def saved(path, logs):
    warpmsm.Bases(CURVE.name, CURVE.encode_multiples(logs), device="cpu").save(path)
    return path.read_bytes()


def load_while_the_file_changes(folder, truncates):
    """The first report of progress comes after the checksum, and before any point is used."""
    path = Path(folder) / "table"
    other = saved(path, [5] * 99)
    saved(path, [2] * 99)

    def change(done, total):
        with path.open("r+b") as file:
            file.truncate(0) if truncates else file.write(other)

    bases = warpmsm.Bases.load(path, device="cpu", progress=change)
    assert bases.msm([1] * 99).to_bytes() == CURVE.expected([2], [99])


@pytest.mark.parametrize("truncates", [False, True])
def test_what_is_checksummed_is_what_is_used(tmp_path, truncates):
    run(load_while_the_file_changes, str(tmp_path), truncates)


def test_load_sees_one_whole_file_while_another_takes_its_name(tmp_path):
    path, draft, stop = tmp_path / "table", tmp_path / "draft", threading.Event()
    sizes = [tmp_path / "short", tmp_path / "long"]
    for count, file in enumerate(sizes, 1):
        saved(file, [3] * count)
    os.link(sizes[1], path)

    def replace():
        while not stop.is_set():
            for file in sizes:
                os.link(file, draft)
                draft.replace(path)

    writer = threading.Thread(target=replace)
    writer.start()
    try:
        lengths = {len(warpmsm.Bases.load(path, device="cpu")) for _ in range(20_000)}
    finally:
        stop.set()
        writer.join()
    assert lengths == {1, 2}


def status(name):
    return int(re.search(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


@contextlib.contextmanager
def address_space(spare_bytes):
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (1024 * status("VmSize") + spare_bytes, limits[1]))
    yield
    resource.setrlimit(resource.RLIMIT_AS, limits)


def read_without_room(folder):
    path = Path(folder) / "table"
    warpmsm.Bases(CURVE.name, job(500_000)[0], device="cpu", threads=1).save(path)
    for read in (warpmsm.Bases.load, warpmsm.io.read_zkey):
        with address_space(2**21), pytest.raises(MemoryError, match="table: the host is out of"):
            read(path)


def test_out_of_address_space_is_a_memory_error(tmp_path):
    run(read_without_room, str(tmp_path))


def sum_without_threads():
    points, scalars, expected = job(600)
    options = {"device": "cpu", "threads": 8}
    with address_space(2**22):  # Less than one thread's stack.
        with pytest.raises(RuntimeError, match="can't start new thread"):
            threading.Thread().start()
        assert warpmsm.msm(CURVE.name, points, scalars, **options).to_bytes() == expected
        future = warpmsm.Bases(CURVE.name, points, **options).submit(scalars)
        assert future.result().to_bytes() == expected


def test_a_call_goes_on_alone_if_no_thread_can_start():
    run(sum_without_threads)


def leave_futures_unread():
    bases = warpmsm.Bases(CURVE.name, CURVE.encode_multiples([3]), device="cpu")
    size_before = status("VmSize")
    futures = [bases.submit([i]) for i in range(40_000)]
    assert status("VmSize") - size_before < (2**20 + 2**17 * os.cpu_count())  # In KiB.
    for i in (39_999, 0, 20_000):
        assert futures[i].result().to_bytes() == CURVE.expected([3], [i])


def test_unread_futures_keep_no_threads():
    run(leave_futures_unread)


def pickle_what_cannot_be():
    bases = warpmsm.Bases(CURVE.name, CURVE.encode_multiples([3]), device="cpu")
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        with pytest.raises(TypeError, match="use save and load"):
            pickle.dumps(bases, protocol)
        for thing in (bases.submit([1]), warpmsm._native.Options()):
            with pytest.raises(TypeError, match="pickle"):
                pickle.dumps(thing, protocol)
        point = bases.msm([2])
        assert pickle.loads(pickle.dumps(point, protocol)) == point


def test_no_protocol_of_pickle_aborts():
    run(pickle_what_cannot_be)
