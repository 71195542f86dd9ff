"""Saved tables follow docs/table-format.md, and damage is noticed."""

import os
import resource
import signal
import struct
import zlib
from pathlib import Path

import pytest

import warpmsm
from curves import CURVES

CURVE = CURVES["bn254_g1"]
pytestmark = pytest.mark.group(CURVE.name)

LOGS = [1, 0, -7]
SCALARS = [CURVE.r - 2, 5, 3**150]
POINTS = CURVE.encode_multiples(LOGS)


def specified_file(curve, logs, window=0, positions=1, multipliers=1, **changes):
    """A version 1 file, made from the specification alone."""
    fields = {"version": 1, "group": curve.name, "bases": len(logs)} | changes
    header = struct.pack(
        "<8sII24sQIII",
        *(b"WARPMSMT", fields["version"], len(curve.encode(None)), fields["group"].encode()),
        *(fields["bases"], window, positions, multipliers),
    )
    windows = curve.windows(window) if window else 1
    step = window * -(-windows // positions)
    points = curve.encode_multiples(
        (m + 1) * log << step * t
        for log in logs
        for t in range(positions)
        for m in range(multipliers)
    )
    return b"".join(part + struct.pack("<I", zlib.crc32(part)) for part in (header, points))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bases.table"


@pytest.mark.parametrize("precompute", [None, 3, "bucket_set"])
def test_every_device_writes_the_specified_bytes(curve, device, path, precompute):
    shape = {None: (), 3: (13, 3), "bucket_set": (13, curve.windows(13), 3)}[precompute]
    points = curve.encode_multiples(LOGS)
    warpmsm.Bases(curve.name, points, precompute=precompute, window=13, device=device).save(path)
    assert path.read_bytes() == specified_file(
        curve, LOGS, *(() if device == "reference" else shape)
    )


@pytest.mark.parametrize(
    ("name", "precompute"), [("plain", 1), ("table", 3), ("bucket_set", "bucket_set")]
)
def test_version_1_files_always_open(device, name, precompute):
    """Never regenerate these files: they stand for those that users have saved."""
    bases = warpmsm.Bases.load(Path(__file__).parent / "data" / f"v1_{name}.table", device=device)
    assert (bases.group, len(bases)) == (CURVE.name, 3)
    assert bases.precompute == precompute
    assert bases.msm(SCALARS).to_bytes() == CURVE.expected(LOGS, SCALARS)


@pytest.mark.parametrize("name", ["plain", "table", "bucket_set"])
def test_a_loaded_table_is_saved_whole(device, name, path):
    original = Path(__file__).parent / "data" / f"v1_{name}.table"
    warpmsm.Bases.load(original, device=device).save(path)
    assert path.read_bytes() == original.read_bytes()


def test_empty_bases(path):
    warpmsm.Bases(CURVE.name, b"", precompute=4).save(str(path))
    assert warpmsm.Bases.load(path).msm([]).is_identity


def test_every_cut_and_every_changed_byte_is_refused(path):
    whole = specified_file(CURVE, LOGS, 13, 2)
    for i in range(len(whole)):
        path.write_bytes(whole[:i])
        with pytest.raises(ValueError, match=r"bases\.table: the table is cut short"):
            warpmsm.Bases.load(path)
        path.write_bytes(whole[:i] + bytes([whole[i] ^ 1]) + whole[i + 1 :])
        cause = "not a warpmsm table" if i < 8 else "newer" if 8 < i < 12 else "was altered"
        with pytest.raises(ValueError, match=cause):
            warpmsm.Bases.load(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (specified_file(CURVE, LOGS, version=2), "format version 2, which is newer"),
        (specified_file(CURVE, LOGS) + b"\n", "1 bytes too many"),
        (specified_file(CURVE, LOGS, group="curve25519"), "unknown group 'curve25519'"),
        (specified_file(CURVE, LOGS, bases=2**40), "cut short"),
        (specified_file(CURVE, LOGS, bases=2**63), "header is invalid"),
        (specified_file(CURVE, LOGS, 25, 2), "header is invalid"),
        (specified_file(CURVE, LOGS, 13, 19), "header is invalid"),
        (specified_file(CURVE, LOGS, 13, 1), "header is invalid"),
        (specified_file(CURVE, LOGS, 13, 2, 3), "header is invalid"),
        (specified_file(CURVE, LOGS, 13, 20, 2), "header is invalid"),
    ],
    ids=range(10),
)
def test_files_whose_checksums_hold(path, content, message):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=message):
        warpmsm.Bases.load(path)


def test_a_failed_save_leaves_the_old_file_whole(path):
    bases = warpmsm.Bases(CURVE.name, POINTS, precompute="bucket_set", device="cpu")
    path.write_bytes(b"the old file")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    assert (
        signal.getsignal(signal.SIGXFSZ) == signal.SIG_IGN
    )  # So the write fails, not the process.
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError, match="File too large"):
            bases.save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {p: p.read_bytes() for p in path.parent.iterdir()} == {path: b"the old file"}


def test_a_save_keeps_links_and_permissions(path):
    link = path.with_name("link")
    link.symlink_to(path.name)
    warpmsm.Bases(CURVE.name, b"").save(link)
    path.chmod(0o640)
    warpmsm.Bases(CURVE.name, POINTS).save(link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o640)
    assert path.read_bytes() == specified_file(CURVE, LOGS)


def test_paths_that_cannot_be_used(path):
    bases = warpmsm.Bases(CURVE.name, POINTS)
    for call in (bases.save, warpmsm.Bases.load):
        with pytest.raises(FileNotFoundError):
            call(path / "absent")
        with pytest.raises(IsADirectoryError):
            call(path.parent)
    os.mkfifo(path)
    for call in (bases.save, warpmsm.Bases.load):
        with pytest.raises(OSError, match="not supported"):
            call(path)
