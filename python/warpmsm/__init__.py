"""Multi-scalar multiplication on NVIDIA GPUs, with a CPU fallback.

Every call is thread-safe, and the long ones release the GIL. Nothing is constant-time.
"""

from warpmsm import _native, io, mpi
from warpmsm._bases import Bases
from warpmsm._domain import Domain
from warpmsm._future import Future
from warpmsm._groth16 import Groth16Proof, Groth16Prover
from warpmsm._msm import devices, groups, memory_needed, msm, mul, order, release_memory
from warpmsm._native import DeviceError
from warpmsm._paths import paths
from warpmsm._point import Point
from warpmsm._point_set import PointSet
from warpmsm._scalars import Scalars
from warpmsm._tune import tune

__version__ = _native.version()

__all__ = [
    "Bases",
    "DeviceError",
    "Domain",
    "Future",
    "Groth16Proof",
    "Groth16Prover",
    "Point",
    "PointSet",
    "Scalars",
    "devices",
    "groups",
    "io",
    "memory_needed",
    "mpi",
    "msm",
    "mul",
    "order",
    "paths",
    "release_memory",
    "tune",
]
