"""Write a Groth16 proof for a circuit of circom, on BN254 or BLS12-381.

    warpmsm prove circuit.zkey witness.wtns proof.json public.json
    snarkjs groth16 verify verification_key.json public.json proof.json

The proof is checked against the key before it is written. After a failure, both output files are
as they were.
"""

from __future__ import annotations

import argparse
from collections.abc import Sized
from pathlib import Path

import warpmsm
from warpmsm._command.outputs import require_writable, write_together
from warpmsm._command.terminal import progress_bar
from warpmsm._witness import require_field_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name in ("zkey", "wtns", "proof", "public"):
        parser.add_argument(name, metavar=name.upper(), type=Path)
    parser.add_argument("--device", default="auto", help="auto, cpu, cuda, cuda:N or cuda:0,cuda:1")


def run(arguments: argparse.Namespace) -> int:
    # A key's pipe can be read only once, and its writer may send the witness only after it.
    witness = arguments.wtns
    if arguments.zkey.is_file():
        witness = warpmsm.io.read_wtns(witness)
        _refuse_another_circuit(arguments.zkey, witness)
    outputs = arguments.proof, arguments.public
    require_writable(outputs, (arguments.zkey, arguments.wtns))

    draw = progress_bar("Loading the key")
    prover = warpmsm.Groth16Prover(
        arguments.zkey, device=arguments.device, progress=lambda *counts: draw(*counts)
    )
    draw = progress_bar("Proving")
    proof = prover.prove(witness)
    write_together(outputs, [proof.to_json(), proof.public_to_json()])
    return 0


def _refuse_another_circuit(zkey: Path, witness: Sized) -> None:
    """The prover would do so only after loading the key, which may take a minute."""
    try:
        wires = warpmsm.io.read_zkey(zkey, "a")
    except ValueError:
        return  # The prover says what is wrong with the key.
    require_field_of(wires.group, witness)
    if len(witness) != len(wires):
        raise ValueError(f"the witness has {len(witness)} wires, and the key {len(wires)}")
