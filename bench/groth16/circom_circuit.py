"""Compiles a circuit with circom, and has snarkjs make its key and a witness."""

import json
import random
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from snarkjs_setup import Curve

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build" / "circom"
SNARKJS = BUILD / "node_modules" / ".bin" / "snarkjs"
_PACKAGES = ("circom2@0.2.23", "circomlib@2.0.5", "snarkjs@0.7.6")
_CIRCOM_PRIMES = {"bn254": "bn128", "bls12_381": "bls12381"}


def build(source: Path, curve_name: str, power: int, inputs: Mapping[str, object]) -> Path:
    """Gives a folder with circuit.zkey, witness.wtns and verification_key.json, which is kept."""
    folder = BUILD / f"{source.stem}_{curve_name}"
    if (folder / "verification_key.json").exists():
        return folder
    folder.mkdir(parents=True, exist_ok=True)

    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=BUILD, check=True)

    def at(name: str) -> Path:
        return (folder / name).relative_to(BUILD)  # circom sees only what lies under its folder.

    run("npm", "install", "--silent", "--prefix", BUILD, *_PACKAGES)
    shutil.copy(source, folder / "circuit.circom")
    options = ["--r1cs", "--wasm", "-l", "node_modules", "-p", _CIRCOM_PRIMES[curve_name]]
    run(SNARKJS.with_name("circom2"), at("circuit.circom"), *options, "-o", at("."))
    (folder / "input.json").write_text(json.dumps(inputs))
    calculator = at("circuit_js/circuit.wasm")
    run(SNARKJS, "wtns", "calculate", calculator, at("input.json"), at("witness.wtns"))

    curve, rng = Curve(curve_name), random.Random(1)
    trapdoor = [rng.randrange(curve.r) for _ in range(3)]
    (folder / "powers.ptau").write_bytes(curve.powers_of_tau(power, *trapdoor))
    run(SNARKJS, "groth16", "setup", at("circuit.r1cs"), at("powers.ptau"), at("first.zkey"))
    run(SNARKJS, "zkey", "contribute", at("first.zkey"), at("circuit.zkey"), "-e=for tests")
    verifier = at("verification_key.json")
    run(SNARKJS, "zkey", "export", "verificationkey", at("circuit.zkey"), verifier)
    return folder


def sha256_and_merkle() -> Path:
    """The benchmark circuit, which takes a few minutes the first time."""
    rng, depth = random.Random(2), 60
    inputs = {
        "secret": [rng.getrandbits(1) for _ in range(256)],
        "siblings": [str(rng.getrandbits(253)) for _ in range(depth)],
        "isRight": [rng.getrandbits(1) for _ in range(depth)],
    }
    return build(HERE / "sha256_and_merkle.circom", "bn254", 16, inputs)
