"""Input that is lazy or has no end is refused before it fills memory.

Each case runs in a process of its own, with little address space to spare.
"""

import functools
import io
import itertools
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import warpmsm
from isolated import CURVE, command, run
from test_sources import FILES, KZG_POINT, every_reader
from test_stress import address_space, status
from warpmsm import _command

SPARE_BYTES = 2**26
LONG = 2**32
POINT = CURVE.encode_multiples([3])
TOO_MANY = f"length mismatch: {LONG} {{}}, where the call takes at most 100$"


def repeated(value):
    return np.broadcast_to(value, (LONG, *np.shape(value)))


def refuse_lazy_lists():
    points, ones, cpu = POINT * 100, [1] * 100, {"device": "cpu", "threads": 1}
    bases = warpmsm.Bases(CURVE.name, points, **cpu)
    calls = [
        bases.msm,
        functools.partial(bases.msm, indices=range(100)),
        lambda scalars, **format: bases.submit(scalars, **format).result(),
        lambda scalars, **format: bases.msm_batch([scalars], **format),
        functools.partial(warpmsm.msm, CURVE.name, points, **cpu),
        functools.partial(warpmsm.mul, CURVE.name, points, **cpu),
    ]
    lazy_scalars = [
        (range(LONG), "raw"),
        (range(LONG), "int128"),
        (repeated(np.int32(1)), "int"),
        (repeated(np.ones(CURVE.scalar_size, np.uint8)), "raw"),
        (repeated(np.ones(2, np.uint64)), "uint128"),
        (repeated(np.array(1, object)), "raw"),
    ]
    many_points = repeated(np.frombuffer(POINT, np.uint8))
    others = [
        (lambda: bases.msm(range(2**70)), f"{2**70} scalars are more than the limit"),
        (lambda: bases.msm(None, indices=range(LONG)), "position 100 is out of range"),
        (lambda: bases.msm(range(LONG), indices=range(LONG)), "position 100 is out of range"),
        (lambda: bases.msm_batch(None, indices=[range(2**70)]), "row 0: .* position 100 is out"),
        (lambda: bases.msm(ones, indices=repeated(1)), TOO_MANY.format("indices")),
        (lambda: warpmsm.msm(CURVE.name, many_points, ones), TOO_MANY.format("points")),
        (lambda: warpmsm.mul(CURVE.name, many_points, ones), TOO_MANY.format("points")),
        (lambda: warpmsm.mul(CURVE.name, many_points, [1, 2]), "points, where the call takes"),
        (lambda: warpmsm.mul(CURVE.name, POINT, ones, plus=many_points), TOO_MANY.format("points")),
        (lambda: warpmsm.mul(CURVE.name, POINT, range(LONG), plus=points), "scalars, where the"),
        (lambda: bases.msm_batch([ones], offsets=range(LONG)), f"1 rows but {LONG} offsets"),
        (lambda: bases.msm_batch([[1]], offsets=itertools.count()), "1 rows but more offsets"),
        (lambda: bases.msm_batch(itertools.repeat([1]), indices=[[1]]), "indices but more rows"),
        (lambda: bases.msm_batch(itertools.repeat([1] * 2**17)), "row 0: length mismatch"),
        (lambda: bases.msm_batch(range(LONG)), "row 0: the scalars must be a buffer"),
        (lambda: warpmsm.tune(range(LONG)), "group must be a string"),
        (lambda: warpmsm.Bases(CURVE.name, points, device=range(LONG)), "devices has more than"),
    ]
    with address_space(SPARE_BYTES):
        for call, (scalars, format) in itertools.product(calls, lazy_scalars):
            with pytest.raises(ValueError, match=TOO_MANY.format("scalars")):
                call(scalars, scalar_format=format)
        for call, message in others:
            with pytest.raises((TypeError, ValueError), match=message):
                call()


def test_a_lazy_list_that_is_too_long_for_the_call():
    run(refuse_lazy_lists)


def keep_more_than_memory_holds():
    peak_before = status("VmHWM")
    with address_space(4 * SPARE_BYTES):
        with pytest.raises(MemoryError):
            warpmsm.Scalars(CURVE.name, range(LONG), device="cpu")
        with pytest.raises(MemoryError):
            warpmsm.mul(CURVE.name, POINT, range(LONG), device="cpu")
    assert 1024 * (status("VmHWM") - peak_before) < SPARE_BYTES


def test_a_range_that_is_too_long_for_memory_takes_none():
    run(keep_more_than_memory_holds)


def test_a_long_list_keeps_its_values_and_its_indices():
    values = list(range(-5, 150_000))
    bases = warpmsm.Bases(CURVE.name, POINT * len(values), device="cpu")
    for format in ("raw", "int128"):
        assert bytes(bases.msm(values, scalar_format=format)) == CURVE.expected([3], [sum(values)])
    with pytest.raises(TypeError, match="index 140000 is a float"):
        bases.msm([*values[:140_000], 1.0])
    with pytest.raises(ValueError, match="index 140000 does not fit int128"):
        bases.msm([*values[:140_000], 2**127], scalar_format="int128")


def test_a_range_of_indices_fares_as_its_list_does():
    bases = warpmsm.Bases(CURVE.name, CURVE.encode_multiples([1, 10, 100]), device="cpu")

    def outcome(indices):
        try:
            return bases.msm(None, indices=indices)
        except ValueError as error:
            return str(error)

    for limits in itertools.product(range(-2, 5), range(-3, 6), [-2, -1, 1, 2]):
        assert outcome(range(*limits)) == outcome(list(range(*limits))), limits


class Endless(io.RawIOBase):
    """It gives `start`, and then `tail` over and over."""

    def __init__(self, start, tail):
        self.start, self.tail = io.BytesIO(start), tail * (4096 // len(tail))

    def readinto(self, buffer):
        piece = self.start.read(len(buffer)) or self.tail[: len(buffer)]
        buffer[: len(piece)] = piece
        return len(piece)


def endless_pipe(path, tail):
    program = f"import os\nos.write(1, open({path!r}, 'rb').read())\n"
    program += f"while True: os.write(1, {tail!r} * 4096)"
    return subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )


def refuse_endless_files(reader, cases):
    read = getattr(warpmsm.io, reader)
    with address_space(SPARE_BYTES):
        for path, tail, message in cases:
            with pytest.raises(ValueError, match=message):
                read(Endless(Path(path).read_bytes(), tail))
            with endless_pipe(path, tail) as writer, pytest.raises(ValueError, match=message):
                read(f"/dev/fd/{writer.stdout.fileno()}")


def check_endless_files(folder, read, cases):
    for index, (start, *_) in enumerate(cases):
        (folder / str(index)).write_bytes(start)
    named = [(str(folder / str(index)), *rest) for index, (_, *rest) in enumerate(cases)]
    run(refuse_endless_files, read.__name__, named)


@every_reader
def test_endless_zeros_alone_or_after_a_whole_file(tmp_path, read):
    data = FILES[read][0]
    is_text = read is warpmsm.io.read_kzg_setup
    cases = [
        (b"", b"\0", "is not that of|not ASCII|kind of file is not known"),
        (data + b"\n", b"\0", "not hexadecimal" if is_text else f"past the {len(data)} bytes"),
    ]
    check_endless_files(tmp_path, read, cases)


def test_a_kzg_setup_that_never_ends(tmp_path):
    text = FILES[warpmsm.io.read_kzg_setup][0]
    whole = json.dumps({"g1_lagrange": [KZG_POINT.hex()] * 1000}).encode()
    cases = [
        (text, b"00", "there are more points"),
        (whole, b"y\n", "the JSON is malformed"),
        (whole, b"\0", "no KZG setup|the JSON is malformed"),
        *[(start, b"\n", "no KZG setup") for start in (b"", text, whole, b"{")],
        (b"4096 65 ", b"0x ", "no KZG setup"),
        (b"", b"[", "no KZG setup"),
        (b'{"other": [', b"1,", "no KZG setup"),
        (b'{"g1_lagrange": ["', b"a", "no KZG setup"),
    ]
    check_endless_files(tmp_path, warpmsm.io.read_kzg_setup, cases)


def run_the_command(*arguments):
    sys.argv[1:] = ["msm", *arguments, "--device=cpu"]
    with address_space(SPARE_BYTES):
        sys.exit(_command.main())


@pytest.mark.group("bn254_g1")
@pytest.mark.parametrize(
    ("piped", "arguments", "message"),
    [
        ("key", ["/dev/stdin", "witness"], r"the file goes on past the \d+ bytes"),
        ("witness", ["key", "/dev/stdin"], r"the file goes on past the \d+ bytes"),
        ("plain", ["key:c", "/dev/stdin"], "/dev/stdin goes on past 96 bytes"),
        ("plain", ["/dev/stdin", "plain", "--group=bn254_g1"], "/dev/stdin goes on past"),
    ],
)
def test_the_command(tmp_path, piped, arguments, message):
    (tmp_path / "key").write_bytes(FILES[warpmsm.io.read_zkey][0])
    (tmp_path / "witness").write_bytes(FILES[warpmsm.io.read_wtns][0])
    (tmp_path / "plain").write_bytes(bytes(64))
    with endless_pipe(str(tmp_path / piped), b"\0") as writer:
        process = subprocess.run(
            command(run_the_command, *arguments),
            stdin=writer.stdout,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=False,
        )
    assert process.returncode == 1
    assert re.search(message, process.stderr)
