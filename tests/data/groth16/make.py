"""Has circom and snarkjs write the other files of this folder, for x = 3 and y = 11.

PYTHONPATH=bench/groth16 python tests/data/groth16/make.py
"""

import shutil
from pathlib import Path

from circom_circuit import build

HERE = Path(__file__).resolve().parent

for source in HERE.glob("*.circom"):
    for curve in ("bn254", "bls12_381"):
        folder = build(source, curve, 3, {"x": 3, "y": 11})
        for name in ("circuit.zkey", "witness.wtns"):
            shutil.copy(folder / name, HERE / f"{folder.name}{Path(name).suffix}")
