"""Builds the programs, and gathers them with the libraries that another machine may lack."""

import gzip
import hashlib
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACK = ROOT / "build" / "gpu-pack"
PROGRAMS = ROOT / "build" / "gpu-programs"
DEPENDENCIES = PACK / "dependencies"
PACK_LIMIT_BYTES = 60_000_000


def source_digest() -> str:
    digest = hashlib.sha256()
    for folder in ("include", "src", "tests", "bench"):
        for path in sorted((ROOT / folder).rglob("*")):
            if path.suffix in (".cpp", ".hpp", ".h", ".cu", ".cuh"):
                digest.update(path.read_bytes())
    return digest.hexdigest()


def make_pack(with_cpu_peers: bool) -> None:
    option = f"-DWARPMSM_BENCH_CPU_PEERS={with_cpu_peers}"
    subprocess.run([ROOT / "scripts" / "build-bench", option], check=True)
    shutil.rmtree(PACK, ignore_errors=True)
    PACK.mkdir()
    peers = ["bench/cpu_peers/warpmsm_cpu_peers"] if with_cpu_peers else []
    for name in ("tests/device_tests", "bench/warpmsm_bench", *peers):
        program = ROOT / "build" / "test" / name
        subprocess.run(["strip", "-o", PACK / program.name, program], check=True)
        subprocess.run(["gzip", "--fast", PACK / program.name], check=True)
        linked = subprocess.check_output(["ldd", program], text=True)
        for path in re.findall(r"/\S*/lib(?:cudart|benchmark|gtest|\w+_peer)\S*", linked):
            subprocess.run(["strip", "-o", PACK / Path(path).name, path], check=True)
    pack_dependencies()
    commit = subprocess.getoutput(f"git -C {shlex.quote(str(ROOT))} describe --always --dirty")
    (PACK / "source.json").write_text(json.dumps({"commit": commit, "sha256": source_digest()}))

    size = sum(path.stat().st_size for path in PACK.rglob("*"))
    print(f"Packed {size / 1e6:.1f} MB into {PACK}")
    if size > PACK_LIMIT_BYTES:
        sys.exit(f"That is over the limit of {PACK_LIMIT_BYTES / 1e6:.0f} MB.")


def pack_dependencies() -> None:
    """The Python package is built on the GPU's machine, which may lack these libraries."""
    cache = (ROOT / "build" / "test" / "CMakeCache.txt").read_text()
    found = dict(re.findall(r"^(\w+):\w+=(.*)$", cache, re.MULTILINE))
    for folder in ("include/dlpack", "lib"):
        (DEPENDENCIES / folder).mkdir(parents=True)
    for header in ("zlib.h", "zconf.h"):
        shutil.copy(Path(found["ZLIB_INCLUDE_DIR"]) / header, DEPENDENCIES / "include")
    shutil.copy(found["ZLIB_LIBRARY_RELEASE"], DEPENDENCIES / "lib")
    shutil.copytree(
        Path(found["NLOHMANN_JSON_INCLUDE_DIR"]) / "nlohmann", DEPENDENCIES / "include/nlohmann"
    )
    shutil.copy(
        Path(found["DLPACK_INCLUDE_DIR"]) / "dlpack/dlpack.h", DEPENDENCIES / "include/dlpack"
    )


def unpack() -> dict[str, str]:
    """Puts the programs in PROGRAMS, and returns what they were built from."""
    source: dict[str, str] = json.loads((PACK / "source.json").read_text())
    if source["sha256"] != source_digest():
        sys.exit(f"{PACK} was built from other sources: run this with --pack first.")
    PROGRAMS.mkdir(exist_ok=True)
    for packed in PACK.glob("*.gz"):
        program = PROGRAMS / packed.stem
        program.write_bytes(gzip.decompress(packed.read_bytes()))
        program.chmod(0o755)
    return source
