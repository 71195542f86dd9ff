"""Writes valid input for each fuzzer to start from: seeds.py FOLDER GROUP...

It takes its encoders from python/tests, which must be on the path.
"""

import shutil
import sys
from pathlib import Path

import snarkjs_files
from curves import CURVES
from formats import FORMATS, suits

folder = Path(sys.argv[1])
for fuzzer in ("points", "snarkjs", "table"):
    (folder / fuzzer).mkdir(parents=True, exist_ok=True)

for curve in (CURVES[name] for name in sys.argv[2:]):
    for format in (name for name in FORMATS if suits(curve, name)):
        for log in (0, 1, -1):
            seed = f"{curve.name}\n{format}\n".encode() + curve.encode_multiples([log], format)
            (folder / "points" / f"{curve.name}-{format}-{log}").write_bytes(seed)

for kind, places in snarkjs_files.PLACES.items():
    file = snarkjs_files.pack(kind, snarkjs_files.sections(kind))
    for section in places or ["values"]:
        (folder / "snarkjs" / f"{kind}-{section}").write_bytes(f"{section}\n".encode() + file)

for table in (Path(snarkjs_files.__file__).parent / "data").glob("*.table"):
    shutil.copy(table, folder / "table")
