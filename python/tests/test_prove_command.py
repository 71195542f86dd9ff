"""`warpmsm prove` writes both files, or leaves both as they were."""

import json
import os
import pty
import re
import subprocess
from pathlib import Path

import pytest

from groth16_files import DATA, ON_BN254, altered, circuit, snarkjs_accepts
from snarkjs_files import key_with_powers, pack
from test_command import COMMAND, warpmsm_command
from warpmsm._command.outputs import write_together

pytestmark = ON_BN254
FILES = "circuit.zkey", "witness.wtns", "proof.json", "public.json"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name, data in zip(FILES, (*circuit()[:2], b"old proof", b"old public"), strict=True):
        (tmp_path / name).write_bytes(data)
    monkeypatch.chdir(tmp_path)


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)
def test_snarkjs_reads_the_files(device, tmp_path_factory):
    process = warpmsm_command("prove", *FILES, "--device", device)
    complaints = re.sub("(ptxsim|harness): device .*\n", "", process.stderr)
    assert (process.stdout, complaints, sorted(contents())) == ("", "", sorted(FILES))
    texts = (Path(name).read_text() for name in FILES[2:])
    assert snarkjs_accepts(circuit().zkey, *texts, tmp_path_factory.mktemp("verifier"))


@pytest.mark.parametrize(
    ("place", "name", "cause"),
    [
        (1, "changed.wtns", "the witness breaks a constraint"),
        (0, "zeroed.zkey", "the key is damaged"),
        (0, "plonk.zkey", "plonk.zkey: this is a PLONK key"),
        (0, "witness.wtns", "not that of a .zkey"),
        (1, DATA / "no_public_bn254.wtns", "the witness has 4 wires, and the key 64"),
        (1, DATA / "no_public_bls12_381.wtns", "not in that of bn254_g1"),
        (0, "missing.zkey", "missing.zkey: No such file"),
        (3, "missing/public.json", "missing/public.json: No such file"),
        (3, ".", ".: Is a directory"),
        (3, "/dev/full", "/dev/full: No space left"),
        (2, "circuit.zkey", "writing circuit.zkey would overwrite circuit.zkey"),
        (3, "link", "writing link would overwrite witness.wtns"),
        (3, "./proof.json", "would overwrite proof.json"),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_a_failure_names_its_cause_and_changes_no_file(place, name, cause):
    zkey, wtns, _ = circuit()
    Path("changed.wtns").write_bytes(wtns[:-32] + bytes(32))
    Path("zeroed.zkey").write_bytes(altered(zkey, 9, 0, bytes(4096)))
    Path("plonk.zkey").write_bytes(pack("zkey", key_with_powers(2, 5)))
    Path("link").symlink_to("witness.wtns")
    before, arguments = contents(), [*FILES[:place], name, *FILES[place + 1 :]]
    assert cause in warpmsm_command("prove", *arguments, "--device=cpu", status=1).stderr
    assert contents() == before


@pytest.mark.parametrize("first", ["proof.json", "circuit.zkey", "new.json"])
def test_the_first_file_is_put_back_if_the_second_cannot_be_written(first):
    before = contents()
    with pytest.raises(FileNotFoundError, match="missing"):
        write_together([Path(first), Path("missing/public.json")], ["a longer proof", "two"])
    assert contents() == before


def test_links_permissions_and_pipes_are_kept():
    Path("link").symlink_to("proof.json")
    Path("proof.json").write_bytes(bytes(5000))
    Path("proof.json").chmod(0o600)
    Path("twin").hardlink_to("proof.json")
    command = [*COMMAND, "prove", "/dev/stdin", "witness.wtns", "link", "/dev/stdout"]
    public = subprocess.check_output([*command, "--device=cpu"], input=circuit().zkey)
    assert json.loads(public) == [str(wire) for wire in circuit().wires[1:3]]
    assert json.loads(Path("twin").read_text())["protocol"] == "groth16"
    assert (Path("link").is_symlink(), Path("proof.json").stat().st_mode & 0o777) == (True, 0o600)


def prove_in_shell(ending):
    command = ["sh", "-c", f'"$@" {ending}', "sh", *COMMAND, "prove", "--device=cpu", *FILES[:2]]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False)


@pytest.mark.parametrize(
    ("ending", "victim"),
    [
        ("/dev/stdout public.json >>public.json", "public.json"),
        ("proof.json /dev/fd/3 3>>proof.json", "proof.json"),
        ("/dev/stdout public.json >>witness.wtns", "witness.wtns"),
    ],
)
def test_a_stream_may_not_lead_to_another_of_the_files(ending, victim):
    before, process = contents(), prove_in_shell(ending)
    assert (process.returncode, contents()) == (1, before)
    assert f"would overwrite {victim}" in process.stderr


def test_two_streams_may_lead_to_one_file():
    assert prove_in_shell("/dev/stdout /dev/stdout >both").returncode == 0
    text = Path("both").read_text()
    proof, end = json.JSONDecoder().raw_decode(text)
    assert proof["protocol"] == "groth16"
    assert json.loads(text[end:]) == [str(wire) for wire in circuit().wires[1:3]]


def test_one_writer_may_feed_both_pipes_and_stderr_may_be_closed():
    script = 'mkfifo z w; (cat circuit.zkey >z; cat witness.wtns >w) & "$@" 2>&-'
    command = [*COMMAND, "prove", "z", "w", *FILES[2:], "--device=cpu"]
    subprocess.run(["sh", "-c", script, "sh", *command], check=True, timeout=120)
    assert json.loads(Path("proof.json").read_text())["protocol"] == "groth16"


def test_a_terminal_shows_both_stages():
    screen, terminal = pty.openpty()
    subprocess.run([*COMMAND, "prove", *FILES, "--device=cpu"], stderr=terminal, check=True)
    drawn = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert 0 < drawn.find(b"Loading the key [") < drawn.find(b"Proving [")
    assert drawn.endswith(b"\r\033[K")
