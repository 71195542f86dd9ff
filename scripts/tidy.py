"""Runs clang-tidy on the source files of a build, CUDA files too, joined as that build joins them.

clang does not take nvcc's flags, so only the include paths and definitions are carried over.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def clang_flags(command: str, stubs: Path) -> list[str]:
    words = shlex.split(command)
    flags = ["-std=c++20", *(word for word in words if word.startswith(("-I", "-D")))]
    flags += [f"-isystem{words[i + 1]}" for i, word in enumerate(words) if word == "-isystem"]
    for nvcc in (Path(word) for word in words if word.endswith("/nvcc")):
        toolkit = nvcc.parent.parent
        flags += ["-xcuda", "--cuda-host-only", "--cuda-gpu-arch=sm_90", "-nocudalib"]
        flags += ["-fconstexpr-steps=100000000"]  # For the tensor method's matrices.
        flags += [f"--cuda-path={toolkit}", "-Wno-unknown-cuda-version"]
        flags += [f"-isystem{toolkit}/include/cccl", f"-idirafter{stubs}"]
    return flags


def contents(file: str) -> str:
    """What tells a file from the others. Joined ones differ in the files that they include."""
    return Path(file).read_text() if "/Unity/" in file else file


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    entries = json.loads((build / "compile_commands.json").read_text())
    # sppark's headers compile only with nvcc, which rules out the driver that includes them.
    entries = [entry for entry in entries if "/bench/sppark/" not in entry["file"]]
    # A file that is compiled for several lists of groups is checked for the first.
    distinct = {contents(entry["file"]): entry for entry in reversed(entries)}
    commands = {entry["file"]: entry["command"] for entry in distinct.values()}

    # These are not in every build, and take the oracle's flags.
    oracle = next(command for file, command in commands.items() if file.endswith("oracle.cpp"))
    for folder in ("tests/fuzz", "bench/cpu_peers", "bench/wide"):
        commands |= {str(file): oracle for file in Path(folder).resolve().glob("*.cpp")}
    harness = Path("tests/harness").resolve()
    commands |= {str(file): f"-I{harness}/include" for file in harness.glob("*.cpp")}

    with tempfile.TemporaryDirectory() as stubs:
        # clang's CUDA prelude includes this cuRAND header, which nothing here needs.
        (Path(stubs) / "curand_mtgp32_kernel.h").touch()

        def passes(file: str) -> bool:
            # The build's own files may lie outside the checkout, where no settings would be found.
            settings = ["--config-file=.clang-tidy"] if Path(file).is_relative_to(build) else []
            flags = clang_flags(commands[file], Path(stubs))
            command = ["clang-tidy", "--quiet", *settings, file, "--", *flags]
            run = subprocess.run(command, capture_output=True, text=True, check=False)
            if run.returncode != 0:
                print(run.stdout or run.stderr, flush=True)
            return run.returncode == 0

        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            results = list(pool.map(passes, commands))
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
