"""Decides whether a build fetches the nvcc of NVIDIA's wheels, for pip and for scripts/install.

This is the whole rule. CMake then builds with the best nvcc that it finds, and for the CPU alone if
there is none. As a program it takes CMake's options, and prints the requirement or nothing.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

# Earlier ones miscompile for Blackwell, and before 13.2 they fail with glibc 2.42.
REQUIREMENT = "cuda-toolkit[nvcc,cccl,cudart,crt,nvvm]>=13.2.2,<13.3"

_PROCESSORS_WITH_WHEELS = ("x86_64", "aarch64")
_OLDEST_CAPABILITY = 7.5
_FALSE_IN_CMAKE = re.compile(r"|0|OFF|NO|N|FALSE|IGNORE|(.*-)?NOTFOUND")
_DRIVER_DEVICE = Path("/dev/nvidiactl")
_USUAL_TOOLKIT = Path("/usr/local/cuda")


def requirements(cmake_options: Iterable[str]) -> list[str]:
    """What pip must install for a build with those options, on this machine."""
    variables = _variables(cmake_options)
    wish = variables.get("WARPMSM_CUDA", "AUTO").upper()
    if (
        _FALSE_IN_CMAKE.fullmatch(wish)
        or variables.get("CMAKE_CUDA_COMPILER")  # CMake tries no other nvcc than a named one.
        or os.environ.get("CUDACXX")
        or platform.machine() not in _PROCESSORS_WITH_WHEELS
    ):
        return []
    # A toolkit shows that GPUs are meant, but it may be too old, or faulty for Blackwell.
    is_for_gpus = wish != "AUTO" or _names_architecture(variables) or _has_toolkit() or _has_gpu()
    return [REQUIREMENT] if is_for_gpus else []


def _variables(cmake_options: Iterable[str]) -> dict[str, str]:
    """What -DNAME=VALUE, -DNAME:TYPE=VALUE and -D NAME=VALUE set. The last value holds."""
    variables = {}
    options = iter(cmake_options)
    for option in options:
        definition = option + next(options, "") if option == "-D" else option
        if match := re.fullmatch(r"-D(\w+)(?::\w+)?=(.*)", definition):
            variables[match[1]] = match[2]
    return variables


def _names_architecture(variables: dict[str, str]) -> bool:
    named = variables.get("CMAKE_CUDA_ARCHITECTURES", os.environ.get("CUDAARCHS"))
    flags = variables.get("CMAKE_CUDA_FLAGS", os.environ.get("CUDAFLAGS", ""))
    return bool(named or re.search(r"\barch", flags))


def _has_toolkit() -> bool:
    """Whether there is an nvcc where cmake/FindNvcc.cmake looks for the machine's own."""
    roots = os.environ.get("CUDA_HOME"), os.environ.get("CUDA_PATH"), _USUAL_TOOLKIT
    return bool(shutil.which("nvcc")) or any(Path(r, "bin/nvcc").exists() for r in roots if r)


def _has_gpu() -> bool:
    """Whether there is a GPU from Turing on, or a driver whose GPUs nvidia-smi does not tell."""
    query = ["nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader"]
    try:
        listing = subprocess.check_output(query, stderr=subprocess.DEVNULL, text=True, timeout=30)
    except (OSError, subprocess.SubprocessError):
        listing = ""
    if capabilities := re.findall(r"\d+\.\d", listing):
        return max(map(float, capabilities)) >= _OLDEST_CAPABILITY
    return _DRIVER_DEVICE.exists()


if __name__ == "__main__":
    print(*requirements(sys.argv[1:]))
