"""A key or a witness may come from a path, a buffer, a file object or a pipe."""

import ctypes
import gc
import gzip
import io
import mmap
import os
import struct
import subprocess
import tarfile

import numpy as np
import pytest

import warpmsm
from snarkjs_files import G1, WITNESS, halo2_params, pack, points, sections
from warpmsm.io import read_halo2_params, read_kzg_setup, read_ptau, read_wtns, read_zkey

# Padded past what is read of a pipe before its start is checked.
PADDING = {99: bytes(200_000)}
KZG_POINT = bytes([0xC0] + [0] * 47)
FILES = {
    read_ptau: (pack("ptau", PADDING | sections("ptau")), points(G1, 10, 3)),
    read_zkey: (pack("zkey", PADDING | sections("zkey")), points(G1, 10, 3)),
    read_wtns: (
        pack("wtns", sections("wtns")),
        b"".join(w.to_bytes(32, "little") for w in WITNESS),
    ),
    read_halo2_params: (halo2_params(1), points(G1, 1, 2)),
    read_kzg_setup: (f"1000 0 {KZG_POINT.hex() * 1000}".encode(), KZG_POINT * 1000),
}
every_reader = pytest.mark.parametrize("read", FILES, ids=lambda read: read.__name__)


@pytest.fixture
def path(tmp_path, read):
    (tmp_path / "key").write_bytes(FILES[read][0])
    return tmp_path / "key"


@every_reader
def test_contents_in_memory(read, path):
    data, expected = FILES[read]
    with path.open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    buffers = [bytearray(data), memoryview(data), np.frombuffer(data, np.uint8), mapped]
    for source in [*buffers, os.fsencode(path), *([data] if b"\0" in data else [])]:
        assert bytes(read(source)) == expected


def test_a_set_keeps_its_buffer_alive_and_in_place():
    buffer = bytearray(FILES[read_zkey][0])
    found = read_zkey(buffer)[1:]
    with pytest.raises(BufferError):
        buffer.clear()
    del buffer
    gc.collect()
    assert bytes(found) == points(G1, 11, 2)


@every_reader
def test_a_file_object_is_read_from_where_it_is_and_put_back(read, path):
    data, expected = FILES[read]
    with path.open("rb") as file, gzip.open(io.BytesIO(gzip.compress(b"ab" + data))) as unzipped:
        unzipped.read(2)
        assert [bytes(read(source)) for source in (file, unzipped) * 2] == [expected] * 4


@every_reader
@pytest.mark.parametrize("by_name", [False, True])
def test_a_pipe(read, path, by_name):
    with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as writer:
        source = f"/dev/fd/{writer.stdout.fileno()}" if by_name else writer.stdout
        assert bytes(read(source)) == FILES[read][1]
        with pytest.raises(ValueError, match=r"nothing to read|cut short|ends before"):
            read(source)


@pytest.mark.parametrize("read", [read_zkey])
def test_file_objects_that_wrap_a_pipe(read, path):
    with (
        subprocess.Popen(["gzip", "-c", path], stdout=subprocess.PIPE) as writer,
        gzip.open(writer.stdout) as file,
    ):
        assert bytes(read(file)) == FILES[read][1]
    command = ["tar", "-cC", path.parent, path.name]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE) as writer,
        tarfile.open(fileobj=writer.stdout, mode="r|") as archive,
    ):
        assert bytes(read(archive.extractfile(archive.next()))) == FILES[read][1]


@every_reader
def test_an_endless_stream_of_another_kind_is_refused(read):
    with pytest.raises(ValueError, match=r"^/dev/zero: "):
        read("/dev/zero")


def first_section_of(kind, size):
    return kind + struct.pack("<IIIQ", 1, 2, 1, size)


@pytest.mark.parametrize(
    ("read", "start", "message"),
    [
        (read_ptau, first_section_of(b"ptau", 2**63), r"1 \(header\) declares 9223372036854775808"),
        (read_zkey, first_section_of(b"zkey", 2**64 - 1), "which no file has"),
        (read_wtns, first_section_of(b"wtns", 2**50), "which no file has"),
        (read_halo2_params, struct.pack("<I", 60), "the kind of file is not known"),
        (read_kzg_setup, f"{2**60} 1 ".encode(), "points of G1, which is over the limit"),
        (read_kzg_setup, b"1 1 x\n", "line 1: g1_lagrange point 0 is not hexadecimal"),
        (read_kzg_setup, b"1 1 ", "there are more points"),
    ],
    ids=range(7),
)
def test_a_bad_start_is_refused_before_the_pipe_is_drained(tmp_path, read, start, message):
    (tmp_path / "key").write_bytes(start + b"00\n" * 2**20)
    with subprocess.Popen(["cat", tmp_path / "key"], stdout=subprocess.PIPE) as writer:
        with pytest.raises(ValueError, match=message):
            read(f"/dev/fd/{writer.stdout.fileno()}")
        assert len(writer.stdout.read()) > 2**21


class CInput(ctypes.Structure):
    """The start of warpmsm_input."""

    _fields_ = [(name, ctypes.c_size_t) for name in ("struct_size", "data", "count", "stride")]


@every_reader
def test_the_c_interface_reads_and_parses_the_same_section(read, path):
    library, (data, expected) = ctypes.CDLL(warpmsm.paths().library), FILES[read]
    library.warpmsm_set_input.restype = ctypes.POINTER(CInput)
    kind, section = read.__name__.removeprefix("read_"), [] if read is read_wtns else [None]
    for verb, source in [("read", [bytes(path)]), ("parse", [data, ctypes.c_size_t(len(data))])]:
        found = ctypes.c_void_p()
        assert library[f"warpmsm_{verb}_{kind}"](*source, *section, ctypes.byref(found), None) == 0
        elements = library.warpmsm_set_input(found).contents
        assert ctypes.string_at(elements.data, elements.count * elements.stride) == expected
        library.warpmsm_set_free(found)


def test_only_a_kzg_setup_may_be_open_as_text():
    data, expected = FILES[read_kzg_setup]
    assert bytes(read_kzg_setup(io.StringIO(data.decode()))) == expected
    with pytest.raises(TypeError, match="mode 'rb'"):
        read_zkey(io.StringIO("zkey"))


def test_no_error_quotes_a_whole_file():
    text, binary = FILES[read_kzg_setup][0], FILES[read_zkey][0]
    for call, source, kind, words in [
        (read_kzg_setup, text, OSError, "pass io.BytesIO"),
        (read_zkey, text, OSError, "too long"),
        (warpmsm.Bases.load, binary, ValueError, "cannot hold a NUL"),
        (read_zkey, list(binary), TypeError, "a path, a buffer or a file object, not list"),
    ]:
        with pytest.raises(kind, match=words) as error:
            call(source)
        assert len(str(error.value)) < 250


@pytest.mark.parametrize("call", [*FILES, warpmsm.Bases.load], ids=lambda call: call.__name__)
def test_a_name_that_is_not_utf_8_keeps_the_cause(tmp_path, call):
    path = tmp_path / os.fsdecode(b"caf\xe9")
    with pytest.raises(FileNotFoundError) as error:
        call(path)
    assert error.value.filename == str(path)
    path.write_bytes(b"no key at all")
    with pytest.raises(ValueError, match=r"caf\\xe9: .*(not|k = |expected)"):
        call(path)
