"""The setup reader, on a small file of our own."""

import io
import json
import textwrap

import pytest

import warpmsm
from curves import CURVES
from warpmsm.io import read_kzg_setup

CURVE = CURVES["bls12_381_g1"]
pytestmark = pytest.mark.group(CURVE.name)

LAGRANGE, MONOMIAL = [3, 0, -5], [1, 7, 49]


def hex_lines(logs):
    return [CURVE.encode_multiples([log], "zcash_compressed").hex() for log in logs]


LINES = ["3", "1", *hex_lines(LAGRANGE), "c0" + "00" * 95, *hex_lines(MONOMIAL)]
TEXT = "\n".join(LINES) + "\n"
DIGITS = "".join(LINES[2:])
LISTS = [[f"0x{line}" for line in lines] for lines in (LINES[2:5], LINES[5:6], LINES[6:])]
SETUP = dict(zip(["g1_lagrange", "g2_monomial", "g1_monomial"], LISTS, strict=True))
EARLY = dict(zip(["setup_G1_lagrange", "setup_G2", "setup_G1"], LISTS, strict=True))


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / "setup.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


SAVED = {
    "clean": TEXT,
    "no last newline": TEXT.rstrip(),
    "capitals": TEXT.upper(),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "blanks": TEXT.replace("\n", " \t\n\n  "),
    "byte order mark": "\ufeff" + TEXT,
    "0x": "\n".join(LINES[:2] + [f"0x{line}" for line in LINES[2:]]),
    "one line": " ".join(LINES),
    "no spaces": f"3 1 {DIGITS}",
    "wrapped": f"3 1 {textwrap.fill(DIGITS, 70)}",
    "bytes apart": f"3\f1\v{textwrap.fill(DIGITS, 2)}",
    "bytes of one digit": "3 1 " + "".join(f"{byte:x} " for byte in bytes.fromhex(DIGITS)),
    "a last byte of one digit": TEXT.replace("00\n", "0\n"),
    "JSON": json.dumps(SETUP),
    "early JSON": json.dumps(EARLY | {"roots_of_unity": [1, 2**255]}),
    "JSON with more": json.dumps({"a": EARLY, "setup_G1": 4} | SETUP | {"b": [{"g1_lagrange": 4}]}),
    "JSON with a key twice": '{"g1_lagrange": [4], ' + json.dumps(SETUP)[1:],
    "JSON as edited": "\ufeff\r\n" + json.dumps(SETUP, indent=2).replace("0x", "") + "\r\n",
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them(save, text):
    for section, logs in [("g1_lagrange", LAGRANGE), ("g1_monomial", MONOMIAL)]:
        points = read_kzg_setup(save(text), section=section)
        assert bytes(points) == CURVE.encode_multiples(logs, "zcash_compressed")


def with_line(index, line):
    return "\n".join([*LINES[:index], line, *LINES[index + 1 :]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "ends before the number of G1 points"),
        ("\n".join(LINES[:4]), "ends after 2 of the 3 g1_lagrange points"),
        ("\n".join(LINES[:-1]), "ends after 2 of the 3 g1_monomial points"),
        (TEXT + LINES[2], "line 10: there are more points"),
        (with_line(0, "three"), "line 1: expected the number of G1 points"),
        (with_line(0, "9" * 30), "line 1: expected the number of G1 points"),
        (with_line(0, str(2**60)), "line 6: g1_lagrange point 3 has 192 characters"),
        (with_line(3, LINES[3][2:]), "line 4: g1_lagrange point 1 has 94 characters, not 96"),
        (f"{2**60} 1 {DIGITS}", "ends after 8 of the 1152921504606846976 g1_lagrange points"),
        (json.dumps(SETUP | {"g1_lagrange": LISTS[2]}), "no Lagrange basis"),
        (json.dumps(SETUP)[:-9], "the JSON is malformed: .*line 1"),
        ("[" * 100_000, "the JSON is malformed"),
        ("[]", "has no g1_lagrange points"),
        (json.dumps(SETUP | {"g2_monomial": 4}), "g2_monomial is not a list"),
        (json.dumps(EARLY | {"setup_G2": [4]}), "setup_G2 point 0 is not a string"),
        (json.dumps([SETUP]), "has no g1_lagrange points"),
        (json.dumps(SETUP | {"g2_monomial": {"a": LISTS[1][0]}}), "g2_monomial is not a list"),
        (json.dumps(SETUP | {"g2_monomial": [*LISTS[1], LISTS[1]]}), "point 1 is not a string"),
        (json.dumps(SETUP | {"g2_monomial": LISTS[0]}), "point 0 has 96 characters, not 192"),
        (json.dumps(SETUP | {"g1_lagrange": ["z" * 96]}), "point 0 is not hexadecimal"),
        (with_line(1, "-1"), "line 2: expected the number of G2 points"),
        (with_line(3, LINES[3] + "0"), "line 4: g1_lagrange point 1 has 97 characters, not 96"),
        (with_line(3, LINES[3][1:] + "g"), "line 4: g1_lagrange point 1 is not hexadecimal"),
        (TEXT[:-2], "ends in the middle of a byte of g1_monomial point 2"),
        (f"3 1 {DIGITS[:-1]}", "ends in the middle of a byte of g1_monomial point 2"),
        ("\n".join(LINES[:6])[:-1], "ends in the middle of a byte of g2_monomial point 0"),
        ("1" * 5000, "line 1: expected the number of G1 points"),
        (TEXT.encode("utf-16"), "line 1: it is not ASCII or UTF-8"),
    ],
    ids=range(28),
)
def test_malformed_files(save, content, message):
    with pytest.raises(ValueError, match=f"setup.txt: .*{message}"):
        read_kzg_setup(save(content))


def test_the_ceremonys_own_file_is_named():
    powers = {"G1Powers": LISTS[2], "G2Powers": LISTS[1]}
    for key in ("transcripts", "contributions"):
        text = json.dumps({key: [{"numG1Powers": 3, "powersOfTau": powers}]})
        with pytest.raises(ValueError, match=f"the ceremony's own file, which nests .* '{key}'"):
            read_kzg_setup(io.StringIO(text))


def test_a_file_without_the_monomial_section(save):
    path = save("\n".join(LINES[:6]))
    assert len(read_kzg_setup(str(path))) == 3
    with pytest.raises(ValueError, match="has no g1_monomial points"):
        read_kzg_setup(path, section="g1_monomial")
    with pytest.raises(ValueError, match="unknown section 'g3'"):
        read_kzg_setup(path, section="g3")


@pytest.mark.parametrize(
    ("logs", "section"),
    [(MONOMIAL, "g1_monomial"), ([1, 1, 1], "g1_monomial"), ([1, 0, 0], "g1_lagrange")],
)
def test_the_only_list_in_g1_is_told_by_its_start(save, logs, section):
    path = save("\n".join(["3", "1", *hex_lines(logs), LINES[5]]))
    assert bytes(read_kzg_setup(path, section)) == CURVE.encode_multiples(logs, "zcash_compressed")
    (other,) = {"g1_lagrange", "g1_monomial"} - {section}
    with pytest.raises(ValueError, match=f"has no {other} points"):
        read_kzg_setup(path, other)


def test_two_lists_in_each_others_places(save):
    path = save("\n".join(LINES[:2] + LINES[6:] + LINES[5:6] + LINES[2:5]))
    for section in ("g1_lagrange", "g1_monomial"):
        with pytest.raises(ValueError, match="no Lagrange basis"):
            read_kzg_setup(path, section)


@pytest.mark.parametrize(
    "text", [json.dumps({"setup_G1": LISTS[0]}), "\n".join(LINES[:6] + LINES[2:5])], ids=range(2)
)
def test_a_basis_in_the_place_of_the_powers(save, text):
    with pytest.raises(ValueError, match="do not begin as powers of tau do"):
        read_kzg_setup(save(text), "g1_monomial")


@pytest.mark.parametrize("form", ["clean", "0x", "no spaces", "bytes apart", "early JSON"])
def test_the_check_of_a_long_files_start_may_end_anywhere(save, form):
    for cut in range(0, len(SAVED[form]), 7):
        padded = " " * (2**16 - cut) + SAVED[form]
        assert len(read_kzg_setup(save(padded))) == 3


def test_files_that_cannot_be_read(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        read_kzg_setup(tmp_path / "absent")
    with pytest.raises(IsADirectoryError):
        read_kzg_setup(tmp_path)


def test_a_bad_point_in_a_set_keeps_its_index(save):
    points = read_kzg_setup(save(with_line(4, "00" * 48)))
    with pytest.raises(ValueError, match="index 2 lacks the compression flag"):
        list(points)
    with pytest.raises(TypeError, match="takes an index"):
        points[None]


def test_a_digit_lost_before_white_space_is_caught_by_validation(save):
    points = read_kzg_setup(save(with_line(4, LINES[4][:-1])))
    with pytest.raises(ValueError, match=r"index 2 is not (on the curve|in the prime-order)"):
        warpmsm.Bases(CURVE.name, points)


def test_point_sets(save):
    points = read_kzg_setup(save(TEXT))
    assert (len(points), points.group, points.format) == (3, CURVE.name, "zcash_compressed")
    assert [point.to_bytes() for point in points] == [CURVE.encode_multiples([k]) for k in LAGRANGE]
    for part, logs in [(points[1:], [0, -5]), (points[::-2], [-5, 3]), (points[[2, 2]], [-5, -5])]:
        assert warpmsm.msm(CURVE.name, part, [2, 9]).to_bytes() == CURVE.expected(logs, [2, 9])

    with pytest.raises(ValueError, match="has the format 'zcash_compressed', not 'raw'"):
        warpmsm.Bases(CURVE.name, points, point_format="raw")
    for other in set(warpmsm.groups()) - {CURVE.name}:
        with pytest.raises(ValueError, match="belongs to bls12_381_g1"):
            warpmsm.Bases(other, points)
