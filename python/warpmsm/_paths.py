from pathlib import Path
from typing import NamedTuple


class Paths(NamedTuple):
    include: Path
    library: Path
    pkgconfig: Path


def paths() -> Paths:
    """Where this package keeps what C, C++, Rust and Go need.

    `include` is the folder of the headers, `library` the shared library with both the C and the C++
    interface, and `pkgconfig` the folder for PKG_CONFIG_PATH.
    """
    package = Path(__file__).absolute().parent
    libraries = package / "lib"
    return Paths(package / "include", libraries / "libwarpmsm_all.so", libraries / "pkgconfig")
