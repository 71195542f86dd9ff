"""The docs' examples run, their signatures are the real ones, and what they point to exists."""

import inspect
import json
import operator
import re
import shlex
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import pytest

import warpmsm
from curves import CURVES

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
API = ROOT / "docs" / "api.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def readers_folder(vectors, tmp_path):
    """It has the files that the examples name."""
    for name, source in {
        "circuit.zkey": "snarkjs/poseidon_bits.zkey",
        "witness.wtns": "snarkjs/poseidon_bits.wtns",
        "trusted_setup.txt": "kzg/trusted_setup.txt",
        "blob.bin": "kzg/valid_blob_2.bin",
    }.items():
        (tmp_path / name).symlink_to(vectors.resolve() / source)
    return tmp_path


@pytest.mark.group("bn254_g1", "bn254_g2", "bls12_381_g1")
@pytest.mark.parametrize("device", ["cuda"], indirect=True)
@each_page([page for page in PAGES if blocks(page, "python")])
def test_the_python_of_each_page_runs_from_the_top(page, device, readers_folder):
    program = "\n".join(blocks(page, "python"))
    subprocess.run([sys.executable, "-c", program], cwd=readers_folder, check=True)


@pytest.mark.group("bn254_g1", "bn254_g2")
@pytest.mark.parametrize("device", ["cuda"], indirect=True)
def test_the_msm_commands_give_the_right_sums(device, vectors, readers_folder):
    curve, logs, scalars = CURVES["bn254_g1"], [2, -3, 5], [7, 2**32 - 1, 65537]
    (readers_folder / "points.bin").write_bytes(curve.encode_multiples(logs, "montgomery"))
    (readers_folder / "scalars.bin").write_bytes(struct.pack("<3I", *scalars))
    text = "".join(blocks(ROOT / "docs" / "your-gpu.md", "sh"))
    of_key, of_files = (
        subprocess.check_output([sys.executable, "-m", *shlex.split(line)], cwd=readers_folder)
        for line in re.findall("^warpmsm msm .*", text, re.MULTILINE)
    )
    assert bytes.fromhex(of_files.decode()) == curve.expected(logs, scalars)

    # This is snarkjs's sum. The EVM puts the imaginary part of a coordinate first.
    b2 = json.loads((vectors / "snarkjs" / "expected.json").read_text())["poseidon_bits.zkey"]["B2"]
    parts = [int(part, 16) for axis in "xy" for part in reversed(b2[axis])]
    assert bytes.fromhex(of_key.decode()) == b"".join(part.to_bytes(32, "big") for part in parts)


@pytest.mark.group("bn254_g1")
def test_the_c_example_runs(built, tmp_path):
    (program,) = blocks(API, "c")
    library = built.resolve() / "src"
    compiler = ["cc", "-xc", "-", f"-I{ROOT}/include", f"-L{library}", f"-Wl,-rpath,{library}"]
    subprocess.run([*compiler, "-lwarpmsm_c"], input=program, text=True, cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "a.out"], check=True)


@pytest.mark.group("bls12_381_g1", "pallas")
def test_each_python_example_stands_alone(tmp_path, copy_of_example):
    """This only loads them. Their own tests, and scripts/demo, run copies of them."""
    for example in (ROOT / "examples").glob("*.py"):
        copy = copy_of_example(example.name)
        program = f"import runpy; runpy.run_path({str(copy)!r})"
        subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


def test_each_compiled_example_stands_alone(tmp_path):
    for example in (ROOT / "examples").glob("*.*"):
        assert '#include "' not in example.read_text(), example.name
    shutil.copy(ROOT / "examples" / "kzg_commit.cpp", tmp_path)
    compiler = ["c++", "-std=c++17", "-fsyntax-only", f"-I{ROOT}/include", "kzg_commit.cpp"]
    subprocess.run(compiler, cwd=tmp_path, check=True)


def test_the_python_signatures_are_the_real_ones():
    text = "".join(block for page in PAGES for block in blocks(page, "pyi"))
    shown = re.findall(r"([\w.]+)(\(.*?\))", " ".join(text.split()))
    assert len(shown) > 10
    for name, signature in shown:
        real = inspect.signature(operator.attrgetter(name)(warpmsm)).parameters.values()
        plain = [each.replace(annotation=each.empty) for each in real if each.name != "self"]
        assert str(inspect.Signature(plain)).replace("'", '"') == signature, name


def test_the_cpp_signatures_are_the_real_ones():
    header = " ".join((ROOT / "include" / "warpmsm" / "warpmsm.hpp").read_text().split())
    shown = " ".join("".join(blocks(API, "cpp")).split()).split(";")[:-1]
    assert len(shown) > 10
    assert [line for line in shown if f"{line.strip()};" not in header] == []


@each_page(PAGES)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text()
    for path in re.findall(
        r"`((?:src|include|python|tests|scripts|cmake|docs|rust|go)/[\w./-]+)", text
    ):
        assert (ROOT / path).exists(), path
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall("^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles], anchor
