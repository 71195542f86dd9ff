from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from warpmsm import _native
from warpmsm._options import ProverOptions, native_options, shows_options
from warpmsm._point import Point
from warpmsm._scalars import RAW_BY_DEFAULT, Scalars, scalar_input
from warpmsm._sources import Source, path_or_contents
from warpmsm._warnings import pass_on_warnings
from warpmsm._witness import Witness
from warpmsm.io import read_wtns

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from warpmsm._scalars import ScalarInput


@dataclasses.dataclass(frozen=True)
class Groth16Proof:
    """`b` is in G2. `public` has the circuit's outputs, and then its public inputs."""

    __module__ = "warpmsm"

    a: Point
    b: Point
    c: Point
    public: list[int]

    def to_json(self) -> str:
        """What snarkjs calls proof.json."""
        return self._to_native().to_json()

    def public_to_json(self) -> str:
        """What snarkjs calls public.json."""
        return self._to_native().public_to_json()

    def _to_native(self) -> _native.Groth16Proof:
        each = len(_native.order(self.a.group))
        raw = b"".join(value.to_bytes(each, "little") for value in self.public)
        return _native.Groth16Proof(self.a, self.b, self.c, raw)

    @classmethod
    def _from_native(cls, proof: _native.Groth16Proof) -> Groth16Proof:
        a, b, c, raw = proof.parts()
        each = len(_native.order(a._group()))
        public = [int.from_bytes(raw[at : at + each], "little") for at in range(0, len(raw), each)]
        return cls(Point._from_native(a), Point._from_native(b), Point._from_native(c), public)


def _are_wires(witness: object) -> bool:
    """Anything else is taken for a file."""
    if isinstance(witness, np.ndarray) and witness.itemsize > 1:
        return True
    is_list = isinstance(witness, Witness | Scalars | list | tuple | range)
    return is_list or getattr(witness, "ndim", 1) > 1


class Groth16Prover:
    """A key of circom and snarkjs that is checked once, and stays on its device for many proofs.

    `zkey` is a path, a buffer or a file object, which is not needed afterwards. The options are
    those of `Bases`, and `memory_limit` covers the whole key.
    """

    __module__ = "warpmsm"

    @shows_options(ProverOptions)
    def __init__(self, zkey: Source, **options: Unpack[ProverOptions]) -> None:
        native = native_options(ProverOptions, options)
        self._progress = options.get("progress")
        file = path_or_contents(zkey, "zkey")
        self._prover = (
            _native.Groth16Prover(file, native, self._progress)
            if isinstance(file, bytes)
            else _native.Groth16Prover.parse(file, native, self._progress)
        )
        pass_on_warnings()

    def prove(self, witness: Source | ScalarInput) -> Groth16Proof:
        """Gives a proof with fresh blinding, which has passed the key's own verifying equation.

        `witness` is a .wtns as a path, a buffer or a file object. It may also be the value of each
        wire, from the constant 1 on: what `read_wtns` gives, `Scalars`, a list or array of
        integers, or an array with a raw scalar in each row. One that breaks a constraint raises
        ValueError.
        """
        values: Any = witness if _are_wires(witness) else read_wtns(cast("Source", witness))
        are_integers = getattr(values, "ndim", 0) == 1 and values.dtype.kind in "iu"
        format = "int" if are_integers and not isinstance(values, Witness) else RAW_BY_DEFAULT
        wires, format = scalar_input(self.group, values, format, [len(values)])
        return Groth16Proof._from_native(self._prover.prove(wires, format, self._progress))

    @property
    def group(self) -> str:
        """The curve's G1."""
        return self._prover.group()

    @property
    def device(self) -> str:
        """Where the key is, as for `Bases`."""
        return self._prover.device()

    def close(self) -> None:
        """Frees the key once the proofs under way have ended. Later ones raise ValueError."""
        self._prover.close()

    def __enter__(self) -> Groth16Prover:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<warpmsm.Groth16Prover: {self.group} on {self.device}>"
