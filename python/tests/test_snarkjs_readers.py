"""The readers of .ptau, .zkey and .wtns find every section, and name one that is damaged."""

import gc
import struct
from pathlib import Path

import pytest

import warpmsm
from snarkjs_files import G1, PLACES, WITNESS, key_with_powers, pack, points, prime, sections


@pytest.fixture
def read(tmp_path):
    paths = (tmp_path / f"file{i}" for i in range(10**6))  # A mapped file must not be rewritten.

    def write_and_read(kind, data, *section):
        path = next(paths)
        path.write_bytes(data if isinstance(data, bytes) else pack(kind, data))
        return getattr(warpmsm.io, f"read_{kind}")(path, *section)

    return write_and_read


@pytest.mark.parametrize("kind", ["ptau", "zkey"])
def test_every_section_in_any_order(read, kind):
    shuffled = {99: b"unknown", **dict(reversed(sections(kind).items()))}
    for name, (_, curve, first, count) in PLACES[kind].items():
        found = read(kind, shuffled, name)
        assert (found.group, found.format, len(found)) == (curve.name, "montgomery", count)
        assert bytes(found) == points(curve, first, count)


def test_a_witness_is_mapped_for_as_long_as_it_is_used(read, tmp_path):
    def is_mapped():
        gc.collect()
        return str(tmp_path) in Path("/proc/self/maps").read_text()

    rest = read("wtns", sections("wtns"))[1:]
    assert [int.from_bytes(row.tobytes(), "little") for row in rest] == WITNESS[1:]
    assert (is_mapped(), rest.flags.writeable) == (True, False)
    del rest
    assert not is_mapped()


def test_an_empty_section(read):
    header = prime(G1.p) + prime(G1.r) + struct.pack("<III", 3, 2, 4) + sections("zkey")[2][84:]
    assert len(read("zkey", sections("zkey") | {2: header, 3: points(G1, 1, 3), 8: b""}, "c")) == 0


@pytest.mark.parametrize("kind", PLACES)
def test_every_cut_names_its_place(read, kind):
    whole = pack(kind, sections(kind))
    places = ["preamble"] * 12
    previous = "heading of the first section"
    for key, data in sections(kind).items():
        places += [previous] * 4 + [f": section {key} \\("] * (8 + len(data))
        previous = f"heading after section {key} \\("
    for length, place in enumerate(places):
        with pytest.raises(ValueError, match=f"{place}.* is cut short"):
            read(kind, whole[:length])


@pytest.mark.parametrize("kind", PLACES)
@pytest.mark.parametrize("length", [10**6, 2**63, 2**64 - 1])
def test_a_length_larger_than_the_file(read, kind, length):
    whole = pack(kind, sections(kind))
    with pytest.raises(
        ValueError, match=rf"file0: section 1 \(\w+\) is cut short: it needs {length}"
    ):
        read(kind, whole[:16] + struct.pack("<Q", length) + whole[24:])


def zkey_header(q=G1.p, r=G1.r, counts=(3, 1, 4)):
    return {2: prime(q) + prime(r) + struct.pack("<III", *counts) + sections("zkey")[2][84:]}


@pytest.mark.parametrize(
    ("kind", "changes", "message"),
    [
        ("ptau", {1: prime(G1.r) + bytes(8)}, r"1 \(header\) has a prime that is neither"),
        ("ptau", {1: b"\xff" * 44}, r"1 \(header\) is cut short"),
        ("ptau", {1: prime(G1.p) + b"\xff" * 8}, "has the power 4294967295"),
        ("ptau", {2: points(G1, 1, 4)}, r"2 \(tau_g1\) has 256 bytes, where .* 3 items of 64"),
        ("ptau", {2: None}, r"2 \(tau_g1\) is missing"),
        ("zkey", {1: struct.pack("<I", 3)}, r"1 \(protocol\) .* not that of Groth16, PLONK"),
        ("zkey", {0: b""}, "heading is all zeros"),
        ("zkey", key_with_powers(2, 8), "a PLONK key, which has the section 'tau_g1' and no 'a'"),
        ("ptau", {2: points(G1, 1, 3)[:-1]}, r"2 \(tau_g1\) has 191 bytes"),
        ("zkey", zkey_header(r=G1.p), r"2 \(header\) has an order that is not"),
        ("zkey", zkey_header(counts=(3, 2**32 - 1, 4)), "more public wires than wires"),
        ("zkey", zkey_header(counts=(3, 1, 2**31)), r"9 \(h\) has 256 bytes"),
        ("zkey", {2: sections("zkey")[2][:-1]}, r"2 \(header\) is cut short"),
        ("zkey", {7: points(G1, 1, 3)}, r"7 \(b2\) has 192 bytes"),
        ("wtns", {1: struct.pack("<IQI", 8, 7, 12)}, r"1 \(header\) has a field of 8 bytes"),
        ("wtns", {2: bytes(95)}, r"2 \(values\) has 95 bytes"),
    ],
)
def test_malformed_sections(read, kind, changes, message):
    changed = {key: data for key, data in (sections(kind) | changes).items() if data is not None}
    with pytest.raises(ValueError, match=message):
        read(kind, changed)


def test_malformed_containers(read):
    whole = pack("wtns", sections("wtns"))
    for data, message in [
        (pack("zkey", sections("zkey")), r"not that of a \.wtns file"),
        (whole[:4] + struct.pack("<I", 3) + whole[8:], "unknown version 3"),
        (whole[:8] + b"\xff" * 4 + whole[12:], "counts 4294967295 sections"),
        (whole[:8] + struct.pack("<I", 4) + whole[12:] * 2, r"1 \(header\) appears twice"),
    ]:
        with pytest.raises(ValueError, match=message):
            read("wtns", data)


def test_what_is_not_there(read, tmp_path):
    unprepared = {key: data for key, data in sections("ptau").items() if key < 12}
    with pytest.raises(ValueError, match="not prepared for phase 2"):
        read("ptau", unprepared, "lagrange_g1")
    with pytest.raises(ValueError, match="unknown section 'A': expected one of a, b1"):
        read("zkey", sections("zkey"), "A")
    with pytest.raises(FileNotFoundError):
        warpmsm.io.read_wtns(tmp_path / "absent")
    with pytest.raises(IsADirectoryError):
        warpmsm.io.read_zkey(tmp_path)


@pytest.mark.parametrize(("protocol", "count", "too_few"), [(2, 8, 1), (10, 36, 17)])
def test_the_powers_in_a_plonk_or_fflonk_key(read, protocol, count, too_few):
    assert bytes(read("zkey", key_with_powers(protocol, count), "tau_g1")) == points(G1, 1, count)
    with pytest.raises(ValueError, match=f"has {64 * too_few} bytes, where the header calls for"):
        read("zkey", key_with_powers(protocol, too_few), "tau_g1")


def test_a_ptau_as_nova_prunes_it(read):
    empty = dict.fromkeys([0, *range(4, 11)], b"")
    pruned = {1: prime(G1.p) + struct.pack("<I", 28), **empty, 2: points(G1, 1, 5), 3: b""}
    assert bytes(read("ptau", pruned)) == points(G1, 1, 5)
    assert len(read("ptau", pruned, "alpha_tau_g1")) == 0


@pytest.mark.parametrize("name", PLACES["ptau"])
def test_no_point_of_a_ptau_may_be_zeros(read, name):
    key, curve, _, count = PLACES["ptau"][name]
    size = len(curve.encode(None))
    for index in range(count):
        data = bytearray(sections("ptau")[key])
        data[index * size : (index + 1) * size] = bytes(size)
        with pytest.raises(ValueError, match=rf"\({name}\) has only zeros for point {index},"):
            read("ptau", sections("ptau") | {key: bytes(data)}, name)


def test_where_tau_is_one_each_basis_still_begins_with_a_point(read):
    one, zeros = points(G1, 1, 1), bytes(64)
    fresh = sections("ptau") | {2: one * 3}
    assert len(read("ptau", fresh | {14: one + one + zeros}, "alpha_lagrange_g1")) == 3
    with pytest.raises(ValueError, match="only zeros for point 1"):
        read("ptau", fresh | {14: one + zeros + zeros}, "alpha_lagrange_g1")


def test_no_power_in_a_key_may_be_zeros(read):
    with pytest.raises(ValueError, match="section 14 has only zeros for point 7"):
        read("zkey", key_with_powers(2, 8) | {14: points(G1, 1, 7) + bytes(64)}, "tau_g1")
