"""Writes valid input for each fuzzer to start from: seeds.py FOLDER GROUP...

It takes its encoders from python/tests, which must be on the path.
"""

import json
import shutil
import struct
import sys
from pathlib import Path

import snarkjs_files
from curves import CURVES
from formats import FORMATS, suits

folder = Path(sys.argv[1])
for fuzzer in ("points", "keys", "prover", "table"):
    (folder / fuzzer).mkdir(parents=True, exist_ok=True)

for curve in (CURVES[name] for name in sys.argv[2:]):
    for format in (name for name in FORMATS if suits(curve, name)):
        for log in (0, 1, -1):
            seed = f"{curve.name}\n{format}\n".encode() + curve.encode_multiples([log], format)
            (folder / "points" / f"{curve.name}-{format}-{log}").write_bytes(seed)

keys = [
    (kind, section, snarkjs_files.pack(kind, snarkjs_files.sections(kind)))
    for kind, places in snarkjs_files.PLACES.items()
    for section in places or ["values"]
]
for protocol in (2, 10):
    key = snarkjs_files.pack("zkey", snarkjs_files.key_with_powers(protocol, 18))
    keys.append(("zkey", "tau_g1", key))
keys += [("halo2", section, snarkjs_files.halo2_params(1)) for section in ("g", "g_lagrange")]
for format in ("halo2_compressed", "halo2_0_5_compressed"):
    lists = (CURVES[group].encode_multiples([1, -1], format) for group in ("bn254_g1", "bn254_g2"))
    keys.append(("halo2", "g", bytes(4) + b"".join(lists)))
g1, g2 = (
    [CURVES[group].encode_multiples([log], "zcash_compressed").hex() for log in (1, 2)]
    for group in ("bls12_381_g1", "bls12_381_g2")
)
for text in (
    "\n".join(["2", "2", *g1[::-1], *g2, *g1]),
    " ".join(["2", "2", *g1, *g2]),
    json.dumps({"setup_G1": g1, "g2_monomial": g2, "g1_lagrange": g1[::-1]}),
):
    keys += [("kzg", section, text.encode()) for section in ("g1_lagrange", "g1_monomial")]
for index, (kind, section, file) in enumerate(keys):
    (folder / "keys" / f"{kind}-{index}").write_bytes(f"{kind[0]}{section}\n".encode() + file)

for key in (Path(__file__).parents[1] / "data" / "groth16").glob("*.zkey"):
    sections = snarkjs_files.unpack(key.read_bytes())
    terms = sections[4][4:] + sections[4][4:48] * 40  # One row is then cut into runs.
    sections[4] = struct.pack("<I", len(terms) // 44) + terms
    (folder / "prover" / key.name).write_bytes(snarkjs_files.pack("zkey", sections))

for table in (Path(snarkjs_files.__file__).parent / "data").glob("*.table"):
    shutil.copy(table, folder / "table")
