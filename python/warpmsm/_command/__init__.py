"""The `warpmsm` command. Each subcommand is a module with `add_arguments` and `run`."""

from __future__ import annotations

import argparse
import warnings
from typing import NoReturn

import warpmsm
from warpmsm._command import bench, check, msm, paths, prove, tune
from warpmsm._command.terminal import complain

_INTERRUPTED = 130  # As a shell reports Ctrl-C.


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def _make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="warpmsm", description="Multi-scalar multiplication on NVIDIA GPUs.")
    parser.add_argument("--version", action="version", version=f"warpmsm {warpmsm.__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (prove, check, tune, bench, msm, paths):
        name = module.__name__.rpartition(".")[2]
        description = module.__doc__ or name
        command = commands.add_parser(
            name,
            help=description.splitlines()[0],
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main() -> int:
    arguments = _make_parser().parse_args()
    warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
    try:
        return int(arguments.run(arguments))
    except KeyboardInterrupt:
        complain("interrupted")
        return _INTERRUPTED
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError as error:
        complain(f"out of memory: {error}")
    except (ValueError, RuntimeError) as error:
        complain(str(error))
    return 1
