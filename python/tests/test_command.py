"""The `warpmsm` command, as a user runs it."""

import json
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import pytest

import warpmsm
from curves import CURVES
from isolated import CURVE, SIMULATED_MODEL, job, simulator_variables
from snarkjs_files import G1, halo2_params

COMMAND = [sys.executable, "-m", "warpmsm"]
ONE_GROUP = f"--group={CURVE.name}"


def warpmsm_command(*arguments, status=0, **simulator):
    options = simulator_variables(**simulator)
    process = subprocess.run(
        [*COMMAND, *arguments],
        env=os.environ | options,
        capture_output=True,
        text=True,
        check=False,
    )
    assert process.returncode == status, process.stdout + process.stderr
    return process


@pytest.fixture
def circuit(vectors):
    return vectors / "snarkjs" / "poseidon_bits.zkey", vectors / "snarkjs" / "poseidon_bits.wtns"


@pytest.fixture
def files(tmp_path):
    points, scalars, expected = job(50)
    points.tofile(tmp_path / "points.bin")
    scalars.tofile(tmp_path / "scalars.bin")
    return tmp_path / "points.bin", tmp_path / "scalars.bin", expected


@pytest.mark.group("bls12_381_g1")
def test_msm_refuses_a_point_outside_the_subgroup(tmp_path):
    curve = CURVES["bls12_381_g1"]
    (tmp_path / "points").write_bytes(curve.encode((0, 2)))
    (tmp_path / "scalars").write_bytes(b"\x01")
    arguments = ["msm", tmp_path / "points", tmp_path / "scalars", "--scalar-format=uint8"]
    arguments += [f"--group={curve.name}"]
    assert "index 0 is not in the prime-order" in warpmsm_command(*arguments, status=1).stderr
    vouched = warpmsm_command(*arguments, "--validate=on_curve")
    assert bytes.fromhex(vouched.stdout) == curve.encode((0, 2))


@pytest.mark.parametrize("command", ["prove", "check", "tune", "bench", "msm", "paths"])
def test_help(command):
    assert command in warpmsm_command("--help").stdout
    assert warpmsm_command(command, "--help").stdout.startswith(f"usage: warpmsm {command}")


@pytest.mark.simulated
def test_check_tests_every_group_on_every_gpu(tuning_file):
    report = warpmsm_command("check", devices=2).stdout
    assert report.startswith(f"warpmsm {warpmsm.__version__}, built with CUDA 1")
    assert f"Tuning file: {tuning_file}" in report
    assert f"cuda:1 ({SIMULATED_MODEL}, 80 GiB): usable" in report
    assert report.count("self-test passed: the integer method") == 2 * len(warpmsm.groups())
    races = re.findall(r"race: the integer method [1-9]\d* us, the tensor method [1-9]", report)
    assert len(races) == 2 * len(warpmsm.groups())
    assert report.endswith("tuning: not tuned\nThe check passed.\n")


@pytest.mark.simulated
@pytest.mark.parametrize(
    ("simulator", "status", "words"),
    [
        ({"devices": 0}, 0, "passed, on the CPU alone"),
        ({"miscompute": 1}, 1, "self-test FAILED, the integer method"),
        ({"fail_launch": 3}, 1, "launch failure"),
    ],
)
def test_check_says_what_is_wrong(simulator, status, words):
    assert words in warpmsm_command("check", ONE_GROUP, status=status, **simulator).stdout


@pytest.mark.simulated
def test_check_says_that_the_build_does_not_suit_the_card(card_without_kernels):
    report = warpmsm_command("check", ONE_GROUP, status=1).stdout
    assert "NOT USABLE: CUDA could not load this build's kernels" in report


@pytest.mark.group("bn254_g1")
@pytest.mark.group("bn254_g2")
@pytest.mark.parametrize("device", ["cuda"], indirect=True)
def test_the_sums_of_snarkjs_before_and_after_tuning(circuit, device):
    key, witness = circuit
    cases = json.loads((key.parent / "expected.json").read_text())[key.name]

    def expect_five_sums():
        for section in ("A", "B1", "B2", "C", "IC"):
            coordinates = [cases[section]["x"], cases[section]["y"]]
            elements = [e for c in coordinates for e in (c if isinstance(c, list) else [c])]
            raw = b"".join(int(element, 16).to_bytes(32, "little") for element in elements)
            process = warpmsm_command(
                "msm", f"{key}:{section.lower()}", witness, "--device", device
            )
            assert process.stdout == raw.hex() + "\n"

    expect_five_sums()
    tuned = warpmsm_command("tune", "--group", "bn254_g1", "--max-terms", "2048").stdout
    assert "measured_terms=2048" in tuned
    assert "measured_terms=2048" in warpmsm_command("check", "--group", "bn254_g1").stdout
    expect_five_sums()


@pytest.mark.parametrize("device", ["cuda"], indirect=True)
def test_tune_fails_if_it_cannot_save(device, tuning_file):
    tuning_file.mkdir()
    process = warpmsm_command("tune", ONE_GROUP, "--max-terms=32", "--device", device, status=1)
    assert process.stderr.startswith("warpmsm: warning: the tuning of")
    assert "measured_terms=32" in process.stdout


@pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)
def test_bench(device):
    arguments = "bench", ONE_GROUP, "--device", device
    report = json.loads(warpmsm_command(*arguments, "--max-terms=1100", "--json").stdout)
    assert report["device"].startswith(device)
    assert [(row["terms"], "ntt_ms" in row) for row in report["times"]] == [
        (1024, True),
        (1100, False),
    ]
    lines = warpmsm_command(*arguments, "--max-terms=2^6").stdout.splitlines()
    assert (lines[-2].split()[0], lines[-1]) == ("2^6", "Every result was right.")


def test_msm_of_plain_files(files, tmp_path):
    points, scalars, expected = files
    assert warpmsm_command("msm", points, scalars, ONE_GROUP).stdout.strip() == expected.hex()

    named = tmp_path / "at 12:30"
    named.write_bytes(CURVE.encode_multiples([3, 4], "montgomery"))
    scalars.write_bytes(b"\xff\xff\2\0")
    formats = "--point-format=montgomery", "--scalar-format=int16", "--output-format=montgomery"
    output = warpmsm_command("msm", named, scalars, ONE_GROUP, *formats).stdout
    assert output.strip() == CURVE.encode_multiples([5], "montgomery").hex()

    scalars.write_bytes(b"")
    assert (
        warpmsm_command("msm", scalars, scalars, ONE_GROUP).stdout.strip()
        == CURVE.encode(None).hex()
    )


@pytest.mark.group("bn254_g1")
def test_msm_knows_a_key_by_its_contents_and_takes_plain_scalars(circuit, tmp_path):
    key, witness = circuit
    expected = warpmsm_command("msm", f"{key}:c", witness, "--device=cpu").stdout
    (tmp_path / "KEY").symlink_to(key)
    for first in (0, 3):
        warpmsm.io.read_wtns(witness)[first:].tofile(tmp_path / "scalars")
        arguments = f"{tmp_path}/KEY:C", tmp_path / "scalars", "--device=cpu"
        assert warpmsm_command("msm", *arguments).stdout == expected


@pytest.mark.group("bn254_g1")
def test_each_error_is_one_line(circuit, files, vectors):
    (key, witness), (points, scalars, _) = circuit, files
    other_witness = vectors / "keys" / "poseidon_bn254.wtns"
    for arguments, status, words in [
        ([], 2, "required: COMMAND"),
        (["tune", "--max-terms=2^41"], 2, "not a number from 1 to 2^40"),
        (["tune", "--device=cpu"], 1, "must be one GPU"),
        (["check", "--group=bn255"], 1, "unknown group 'bn255'"),
        (["bench", "--method=fast", "--device=cpu"], 1, "unknown method 'fast'"),
        (["msm", "missing.zkey:a", witness], 1, "missing.zkey: No such file"),
        (["msm", f"{key}:d", witness], 1, "unknown section 'd'"),
        (["msm", f"{key}:h", witness], 1, "1024 points but 686 scalars"),
        (["msm", f"{key}:ic", other_witness], 1, "the witness has 215 wires, and the key 686"),
        (["msm", key, witness, "--output-format=hex"], 1, "unknown point format 'hex'"),
        (["msm", key, witness, "--scalar-format=montgomery"], 1, "whose scalars are raw"),
        (["msm", key, key], 1, "SCALARS must be"),
        (["msm", witness, key], 1, "the points must come first"),
        (["msm", points, scalars], 1, "give their --group"),
        (["msm", f"{points}:a", scalars, ONE_GROUP], 1, "has no section 'a'"),
        (["msm", points, scalars, ONE_GROUP, "--scalar-format=int"], 1, "name a type"),
        (["msm", points, scalars, ONE_GROUP, "--point-format=montgomery"], 1, "not on the curve"),
    ]:
        process = warpmsm_command(*arguments, status=status, fail_on_leak=0, report_memory=0)
        (line,) = process.stderr.splitlines()
        assert words in line
        assert process.stdout == ""


def test_a_bar_is_drawn_on_a_terminal_alone(files):
    arguments = "msm", *files[:2], ONE_GROUP, "--device=cpu"
    assert warpmsm_command(*arguments).stderr == ""
    screen, terminal = pty.openpty()
    subprocess.run([*COMMAND, *arguments], stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    drawn = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"Summing [" in drawn
    assert drawn.endswith(b"\r\033[K")


@pytest.mark.group("bn254_g1")
def test_msm_reads_a_key_or_a_witness_from_a_pipe(circuit):
    key, witness = circuit
    expected = warpmsm_command("msm", f"{key}:c", witness, "--device=cpu").stdout
    for piped, arguments in [
        (key, ["/dev/stdin:c", witness]),
        (witness, [f"{key}:c", "/dev/stdin"]),
    ]:
        command = [*COMMAND, "msm", *arguments, "--device=cpu"]
        assert subprocess.check_output(command, input=piped.read_bytes()).decode() == expected


@pytest.mark.group("bn254_g1")
def test_msm_reads_halo2s_parameters(tmp_path):
    (tmp_path / "kzg.srs").write_bytes(halo2_params(1))
    (tmp_path / "values").write_bytes(bytes([3, 5]))
    arguments = f"{tmp_path}/kzg.srs:g_lagrange", tmp_path / "values", "--scalar-format=uint8"
    total = warpmsm_command("msm", *arguments, "--device=cpu").stdout
    assert total.strip() == G1.expected([100, 101], [3, 5]).hex()


@pytest.mark.group("bn254_g1", "bls12_381_g1")
def test_a_sections_name_says_what_kind_of_file_it_is(tmp_path):
    (tmp_path / "values").write_bytes(bytes([3, 5]))
    options = tmp_path / "values", "--scalar-format=uint8", "--device=cpu"
    bls, lines = CURVES["bls12_381_g1"], ["2", "1", "c0" + "00" * 95]
    lines[2:2] = [bls.encode_multiples([log], "zcash_compressed").hex() for log in (7, 9)]
    for section, file, expected in [
        ("g", halo2_params(1), G1.expected([1, 2], [3, 5])),
        ("g1_lagrange", "\n".join(lines).encode(), bls.expected([7, 9], [3, 5])),
    ]:
        for name in ("kzg_srs.bin", "setup.json", "setup.params"):
            (tmp_path / name).write_bytes(file)
            total = warpmsm_command("msm", f"{tmp_path / name}:{section}", *options).stdout
            assert total.strip() == expected.hex()
        piped = [*COMMAND, "msm", f"/dev/stdin:{section}", *options]
        assert subprocess.check_output(piped, input=file).decode().strip() == expected.hex()

    (tmp_path / "noir.srs").write_bytes(G1.encode_multiples([1, 2], "big_endian"))
    for points in ("kzg_srs.bin", "kzg_srs.bin:tau", "noir.srs", "setup.params"):
        error = warpmsm_command("msm", tmp_path / points, *options, status=1).stderr
        assert re.search("the kind of .* is not known", error)


def test_paths():
    paths = warpmsm.paths()
    assert (paths.include / "warpmsm" / "warpmsm.h").is_file()
    assert (paths.pkgconfig / "warpmsm.pc").is_file()
    assert warpmsm_command("paths", "library").stdout == f"{paths.library}\n"
    assert f"include: {paths.include}\n" in warpmsm_command("paths").stdout
    assert str(paths.library) in Path("/proc/self/maps").read_text()
