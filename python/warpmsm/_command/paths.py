"""Print where the headers and the library are, for C, C++, Rust and Go.

export PKG_CONFIG_PATH=$(warpmsm paths pkgconfig)
"""

import argparse

import warpmsm


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", choices=warpmsm.paths()._fields, help="print this alone")


def run(arguments: argparse.Namespace) -> int:
    found = warpmsm.paths()._asdict()
    lines = [f"{name}: {path}" for name, path in found.items()]
    print(found[arguments.name] if arguments.name else "\n".join(lines))
    return 0
