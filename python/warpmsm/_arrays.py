"""One description of an array, whether it is a buffer, NumPy's, or a DLPack tensor on a GPU."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, cast

import numpy as np
import numpy.typing as npt

from warpmsm import _native

if TYPE_CHECKING:
    from typing_extensions import Buffer


class SupportsDLPack(Protocol):
    def __dlpack_device__(self) -> tuple[int, int]: ...


Array: TypeAlias = "Buffer | npt.NDArray[Any] | SupportsDLPack"

_HOST_DEVICES = (1, 3)  # Ordinary and pinned memory.
_CUDA_DEVICES = (2, 13)  # Ordinary and managed memory.
_DLPACK_KINDS = {0: "i", 1: "u", 6: "b"}
_DEFAULT_STREAM = 1  # As DLPack names it.


@dataclass(frozen=True)
class Layout:
    owner: object
    address: int
    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    on_gpu: bool = False

    def bytes_from(self, axis: int) -> int:
        """The size of the part that has the axes from `axis` on."""
        return math.prod(self.shape[axis:]) * self.dtype.itemsize

    def is_packed_from(self, axis: int) -> bool:
        axes = range(axis, len(self.shape))
        return all(self.shape[i] == 1 or self.strides[i] == self.bytes_from(i + 1) for i in axes)


def layout_of(data: object, what: str, stream: int = 0) -> Layout:
    """An array on a GPU is made ready for work on `stream`."""
    if isinstance(data, np.ndarray):
        return Layout(data, data.ctypes.data, data.dtype, data.shape, data.strides)
    if hasattr(data, "__dlpack_device__"):
        device = data.__dlpack_device__()[0]
        if device in _HOST_DEVICES:
            return layout_of(np.from_dlpack(cast(Any, data)), what)
        if device in _CUDA_DEVICES:
            return _gpu_layout(data, what, stream or _DEFAULT_STREAM)
        raise ValueError(f"{what} must be in host memory or on an NVIDIA GPU")
    try:
        return layout_of(np.asarray(memoryview(cast("Buffer", data))), what)
    except TypeError:
        raise TypeError(f"{what} must be a buffer or an array, not {type(data).__name__}") from None


def _gpu_layout(data: Any, what: str, stream: int) -> Layout:  # noqa: ANN401
    try:
        capsule = data.__dlpack__(stream=stream, max_version=(1, 0))
    except TypeError:  # The protocol's sign of a producer from before 1.0.
        capsule = data.__dlpack__(stream=stream)
    address, shape, steps, code, bits = _native.describe_dlpack(capsule)
    if code not in _DLPACK_KINDS or bits not in (8, 16, 32, 64):
        raise ValueError(f"{what} must be held as bytes or integer words")
    dtype = np.dtype(f"{_DLPACK_KINDS[code]}{bits // 8}")
    steps = steps or [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    strides = tuple(step * dtype.itemsize for step in steps)
    return Layout(capsule, address, dtype, tuple(shape), strides, on_gpu=True)
